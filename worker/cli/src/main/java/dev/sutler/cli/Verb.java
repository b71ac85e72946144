package dev.sutler.cli;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.config.ConsoleCommand;
import dev.sutler.cli.config.InitCommand;
import dev.sutler.cli.config.ValidateCommand;
import dev.sutler.cli.dependency.GetCommand;
import dev.sutler.cli.dependency.GraphCommand;
import dev.sutler.cli.dependency.ModulesCommand;
import dev.sutler.cli.dependency.ProvidersCommand;
import dev.sutler.cli.dependency.ProvidersLockCommand;
import dev.sutler.cli.dependency.ProvidersMirrorCommand;
import dev.sutler.cli.dependency.ProvidersSchemaCommand;
import dev.sutler.cli.dependency.StateReplaceProviderCommand;
import dev.sutler.cli.events.EventsCommand;
import dev.sutler.cli.events.InventoryCommand;
import dev.sutler.cli.format.FmtCommand;
import dev.sutler.cli.migrate.MigrateCommand;
import dev.sutler.cli.operator.BackupCommand;
import dev.sutler.cli.operator.DevDownCommand;
import dev.sutler.cli.operator.DevStatusCommand;
import dev.sutler.cli.operator.DevUpCommand;
import dev.sutler.cli.operator.KeyRotateCommand;
import dev.sutler.cli.operator.RestoreCommand;
import dev.sutler.cli.run.AllowCommand;
import dev.sutler.cli.run.AnswerCommand;
import dev.sutler.cli.run.ApplyCommand;
import dev.sutler.cli.run.AttachCommand;
import dev.sutler.cli.run.CancelCommand;
import dev.sutler.cli.run.DestroyCommand;
import dev.sutler.cli.run.DriftCommand;
import dev.sutler.cli.run.ImportCommand;
import dev.sutler.cli.run.LogsCommand;
import dev.sutler.cli.run.PlanCommand;
import dev.sutler.cli.run.RefreshCommand;
import dev.sutler.cli.run.RepairCommand;
import dev.sutler.cli.schedule.ScheduleDeleteCommand;
import dev.sutler.cli.schedule.ScheduleListCommand;
import dev.sutler.cli.schedule.SchedulePauseCommand;
import dev.sutler.cli.schedule.ScheduleSetCommand;
import dev.sutler.cli.stack.StackDeleteCommand;
import dev.sutler.cli.stack.StackExpiryCommand;
import dev.sutler.cli.stack.StackListCommand;
import dev.sutler.cli.state.OutputCommand;
import dev.sutler.cli.state.ShowCommand;
import dev.sutler.cli.state.StateHistoryCommand;
import dev.sutler.cli.state.StateIdentitiesCommand;
import dev.sutler.cli.state.StateListCommand;
import dev.sutler.cli.state.StateMvCommand;
import dev.sutler.cli.state.StatePullCommand;
import dev.sutler.cli.state.StatePushCommand;
import dev.sutler.cli.state.StateRmCommand;
import dev.sutler.cli.state.StateRollbackCommand;
import dev.sutler.cli.state.StateShowCommand;
import dev.sutler.cli.state.TaintCommand;
import dev.sutler.cli.state.UntaintCommand;
import dev.sutler.cli.status.RunsCommand;
import dev.sutler.cli.status.StatusCommand;
import dev.sutler.cli.token.TokenCreateCommand;
import dev.sutler.cli.token.TokenListCommand;
import dev.sutler.cli.token.TokenRevokeCommand;
import dev.sutler.cli.workspace.WorkspaceAssignCommand;
import dev.sutler.cli.workspace.WorkspaceDeleteCommand;
import dev.sutler.cli.workspace.WorkspaceListCommand;
import dev.sutler.cli.workspace.WorkspaceNewCommand;
import dev.sutler.cli.workspace.WorkspaceSelectCommand;
import dev.sutler.cli.workspace.WorkspaceShowCommand;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The commands, in the order of the help. Only the one that is invoked is ever built. */
enum Verb implements Subcommand {
  INIT("Prepare the folder. Other commands do this by themselves."),
  VALIDATE("Check the configuration, without a server."),
  FMT("Lay out the configuration's files as Terraform does."),
  PLAN("Show what an apply would change."),
  APPLY("Create, change and provision what the configuration describes."),
  REPAIR("Go on with a failed apply, and do nothing else."),
  DRIFT("Check that objects and hosts are as the last apply left them."),
  REFRESH("Bring the state and the outputs up to date with what exists."),
  DESTROY("Run the destroy hooks, and destroy all that the stack has."),
  OUTPUT("Show the stack's outputs."),
  SHOW("Show the stack's state, or a saved plan."),
  CONSOLE("Evaluate expressions over the variables and the state."),
  PROVIDERS("Show which providers each module and the state require."),
  PROVIDERS_LOCK("Record the providers' checksums, for any platform, in the lock file."),
  PROVIDERS_MIRROR("Download the providers into a folder that serves as a mirror."),
  PROVIDERS_SCHEMA("Print the providers' schemas as JSON."),
  GET("Install the configuration's modules."),
  MODULES("List the modules that the configuration calls."),
  GRAPH("Print which resources depend on which, for Graphviz."),
  STATUS("Show each instance with its steps."),
  RUNS("List the stack's runs."),
  ATTACH("Follow a run until it ends."),
  LOGS("Show what a run has printed."),
  APPROVE("Let a waiting run apply its plan."),
  REJECT("End a waiting run with no change."),
  CANCEL("Stop a run."),
  ALLOW("Let one request or answer through Temporal or Kafka to a folder stack."),
  EVENTS("Show what Kafka has received about the stack."),
  INVENTORY("Show what the CMDB holds, or list its hosts for Ansible."),
  STATE_LIST("List the addresses of the stack's instances."),
  STATE_SHOW("Show one instance's attributes."),
  STATE_MV("Give a module, a resource or an instance another address."),
  STATE_RM("Forget instances, without destroying them."),
  STATE_PULL("Print the state in Terraform's format."),
  STATE_PUSH("Replace the state with that of a Terraform state file."),
  STATE_IDENTITIES("Print the identities that providers have given the instances."),
  STATE_REPLACE_PROVIDER("Hand one provider's objects to another."),
  STATE_HISTORY("List the states that the stack has had."),
  STATE_ROLLBACK("Make an earlier state the current one."),
  MIGRATE("Move the states of a folder, or of a tree of them, from Terraform."),
  IMPORT("Bring an object that already exists into the stack."),
  TAINT("Mark an instance, so that the next apply replaces it."),
  UNTAINT("Take that mark off an instance."),
  WORKSPACE_LIST("List the stack's workspaces."),
  WORKSPACE_SHOW("Show the name of the chosen workspace."),
  WORKSPACE_NEW("Make a workspace, and select it."),
  WORKSPACE_SELECT("Choose the workspace for the folder's next commands."),
  WORKSPACE_DELETE("Delete a workspace."),
  WORKSPACE_ASSIGN("Say which workspace a state from Sutler 0.1.0 belongs to."),
  STACK_LIST("List the stacks, each with its instances and last run."),
  STACK_EXPIRY("Show, set or clear the time at which the stack is destroyed."),
  STACK_DELETE("Delete an empty stack."),
  SCHEDULE_SET("Run a drift check or an apply at an interval, or by cron."),
  SCHEDULE_LIST("List the stack's schedules, each with its next time and last run."),
  SCHEDULE_PAUSE("Have a schedule start no runs."),
  SCHEDULE_RESUME("Have it start them again."),
  SCHEDULE_DELETE("Delete a schedule."),
  TOKEN_CREATE("Make a token for the HTTP API, and print its secret."),
  TOKEN_LIST("List the tokens."),
  TOKEN_REVOKE("End a token."),
  BACKUP("Write an encrypted copy of the whole store to a file."),
  RESTORE("Put a backup in the place of the whole store."),
  KEY_ROTATE("Encrypt the store with a new key."),
  DEV_UP("Start the local Temporal server, Kafka broker and worker."),
  DEV_DOWN("Stop them, and keep their data."),
  DEV_STATUS("Show their addresses and process ids."),
  WORKER("Run a worker until it is told to stop."),
  COMPLETION("Print the script that completes commands and flags in a shell."),
  VERSION("Show Sutler's version.");

  private final String summary;
  private final String typed =
      name().toLowerCase(Locale.ROOT).replaceFirst("_", " ").replace('_', '-');

  Verb(String summary) {
    this.summary = summary;
  }

  /** The longest verb with whose words the arguments begin. */
  static Optional<Verb> startOf(List<String> arguments) {
    return Arrays.stream(values())
        .filter(verb -> verb.words().equals(arguments.stream().limit(verb.words().size()).toList()))
        .max(Comparator.comparingInt(verb -> verb.words().size()));
  }

  @Override
  public CliCommand newAction() {
    return switch (this) {
      case INIT -> new InitCommand();
      case VALIDATE -> new ValidateCommand();
      case FMT -> new FmtCommand();
      case PLAN -> new PlanCommand();
      case APPLY -> new ApplyCommand();
      case REPAIR -> new RepairCommand();
      case DRIFT -> new DriftCommand();
      case REFRESH -> new RefreshCommand();
      case DESTROY -> new DestroyCommand();
      case OUTPUT -> new OutputCommand();
      case SHOW -> new ShowCommand();
      case CONSOLE -> new ConsoleCommand();
      case PROVIDERS -> new ProvidersCommand();
      case PROVIDERS_LOCK -> new ProvidersLockCommand();
      case PROVIDERS_MIRROR -> new ProvidersMirrorCommand();
      case PROVIDERS_SCHEMA -> new ProvidersSchemaCommand();
      case GET -> new GetCommand();
      case MODULES -> new ModulesCommand();
      case GRAPH -> new GraphCommand();
      case STATE_IDENTITIES -> new StateIdentitiesCommand();
      case STATE_REPLACE_PROVIDER -> new StateReplaceProviderCommand();
      case STATUS -> new StatusCommand();
      case RUNS -> new RunsCommand();
      case ATTACH -> new AttachCommand();
      case LOGS -> new LogsCommand();
      case APPROVE -> new AnswerCommand(true);
      case REJECT -> new AnswerCommand(false);
      case CANCEL -> new CancelCommand();
      case ALLOW -> new AllowCommand();
      case EVENTS -> new EventsCommand();
      case INVENTORY -> new InventoryCommand();
      case STATE_LIST -> new StateListCommand();
      case STATE_SHOW -> new StateShowCommand();
      case STATE_MV -> new StateMvCommand();
      case STATE_RM -> new StateRmCommand();
      case STATE_PULL -> new StatePullCommand();
      case STATE_PUSH -> new StatePushCommand();
      case STATE_HISTORY -> new StateHistoryCommand();
      case STATE_ROLLBACK -> new StateRollbackCommand();
      case MIGRATE -> new MigrateCommand(Cli::run);
      case IMPORT -> new ImportCommand();
      case TAINT -> new TaintCommand();
      case UNTAINT -> new UntaintCommand();
      case WORKSPACE_LIST -> new WorkspaceListCommand();
      case WORKSPACE_SHOW -> new WorkspaceShowCommand();
      case WORKSPACE_NEW -> new WorkspaceNewCommand();
      case WORKSPACE_SELECT -> new WorkspaceSelectCommand();
      case WORKSPACE_DELETE -> new WorkspaceDeleteCommand();
      case WORKSPACE_ASSIGN -> new WorkspaceAssignCommand();
      case STACK_LIST -> new StackListCommand();
      case STACK_EXPIRY -> new StackExpiryCommand();
      case STACK_DELETE -> new StackDeleteCommand();
      case SCHEDULE_SET -> new ScheduleSetCommand();
      case SCHEDULE_LIST -> new ScheduleListCommand();
      case SCHEDULE_PAUSE -> new SchedulePauseCommand(true);
      case SCHEDULE_RESUME -> new SchedulePauseCommand(false);
      case SCHEDULE_DELETE -> new ScheduleDeleteCommand();
      case TOKEN_CREATE -> new TokenCreateCommand();
      case TOKEN_LIST -> new TokenListCommand();
      case TOKEN_REVOKE -> new TokenRevokeCommand();
      case BACKUP -> new BackupCommand();
      case RESTORE -> new RestoreCommand();
      case KEY_ROTATE -> new KeyRotateCommand();
      case DEV_UP -> new DevUpCommand();
      case DEV_DOWN -> new DevDownCommand();
      case DEV_STATUS -> new DevStatusCommand();
      case WORKER -> new WorkerCommand();
      case COMPLETION -> new CompletionCommand();
      case VERSION -> new VersionCommand();
    };
  }

  /**
   * Whether the local worker may run it: not if it starts or stops servers, is one, or goes through
   * the whole store.
   */
  boolean canRunInDaemon() {
    return !EnumSet.of(DEV_UP, DEV_DOWN, WORKER, BACKUP, RESTORE, MIGRATE, KEY_ROTATE)
        .contains(this);
  }

  @Override
  public String summary() {
    return summary;
  }

  @Override
  public List<String> words() {
    return List.of(toString().split(" ", -1));
  }

  /** The verb as it is typed. */
  @Override
  public String toString() {
    return typed;
  }
}
