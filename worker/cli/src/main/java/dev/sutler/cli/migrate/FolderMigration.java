package dev.sutler.cli.migrate;

import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.CommandException;
import dev.sutler.cli.folder.FolderHooks;
import dev.sutler.cli.folder.FolderIdentity;
import dev.sutler.cli.folder.StackFlag;
import dev.sutler.cli.terminal.TextStyle;
import dev.sutler.runtime.remote.BackendReaders;
import dev.sutler.runtime.service.MigrationStep;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.schemas.WorkspaceName;
import dev.sutler.terraform.backend.FolderBackend;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Moves the states of one root module. A failure is an outcome, and stops nothing else. */
final class FolderMigration {
  private final CommandContext context;
  private final RootModule root;
  private final MigrationFlags flags;
  private final StackNames names;
  private final TrialPlans plans;
  private final StackFlag stackFlag = new StackFlag();
  private @Nullable String stack;

  /** The context is one in the root module's folder. */
  FolderMigration(
      CommandContext context,
      RootModule root,
      MigrationFlags flags,
      StackNames names,
      TrialPlans plans) {
    this.context = context;
    this.root = root;
    this.flags = flags;
    this.names = names;
    this.plans = plans;
    stackFlag.named = flags.stack;
  }

  List<WorkspaceOutcome> run() {
    try (ScratchFolder scratch = ScratchFolder.create()) {
      plans.refuseIfInterrupted();
      if (TerraformStates.areLocal(root)
          && !LocalStateFiles.of(root, flags.backendConfigs(root)).exist()) {
        return List.of(outcome(WorkspaceName.DEFAULT, StateOutcome.NO_STATE));
      }
      TerraformProgram program = TerraformProgram.choose(flags.tool, root, context.environment());
      context.terminal().notice("%s: pulling with %s".formatted(root, program.name()));
      TerraformStates states = new TerraformStates(root, flags, program, scratch);
      List<String> workspaces = states.workspaces();
      stack = ownStack(scratch).orElse(null);
      return workspaces.stream().map(workspace -> migrate(states, workspace)).toList();
    } catch (IOException e) {
      return List.of(failed(null, scratchFailure(e)));
    } catch (RuntimeException e) {
      return List.of(failed(null, e));
    }
  }

  /** The stack must be that of the backend which is pulled from, where a folder serves several. */
  private Optional<String> ownStack(ScratchFolder scratch) {
    FolderBackend backend = new FolderIdentity(context).backend();
    List<String> configs = flags.backendConfigs(root);
    if (configs.isEmpty()) {
      FolderBackend pulled =
          new FolderBackend(root.folder(), scratch.dataFolder(), context.environment());
      if (!TerraformStates.areLocal(root) && !pulled.location().equals(backend.location())) {
        throw new CommandException(
            "Terraform and Sutler were last given different -backend-config in this folder. Give migrate the one that you mean.");
      }
    } else if (flags.dryRun) {
      Map<String, String> environment = new HashMap<>(context.invocation().environment());
      environment.put("TF_DATA_DIR", scratch.dataFolder().toString());
      try (CommandContext trial = NestedCommands.context(context, root.folder(), environment)) {
        new FolderIdentity(trial).backend().initialise(configs, /* reconfigure= */ true);
        return stackFlag.forMigrating(trial);
      }
    } else {
      backend.initialise(configs, /* reconfigure= */ true);
    }
    return stackFlag.forMigrating(context);
  }

  private WorkspaceOutcome migrate(TerraformStates states, String workspace) {
    try {
      plans.refuseIfInterrupted();
      Optional<PulledState> pulled = states.pull(WorkspaceName.require("workspace", workspace));
      return pulled.isEmpty() ? withoutState(workspace) : move(pulled.get(), workspace);
    } catch (IOException e) {
      return failed(workspace, scratchFailure(e));
    } catch (RuntimeException e) {
      return failed(workspace, e);
    }
  }

  /**
   * Nothing is pushed: readers would take an empty stack for a state that Terraform may yet write.
   */
  private WorkspaceOutcome withoutState(String workspace) {
    if (firstApplyNeedsNewStack()) {
      context
          .terminal()
          .notice(
              "%s: the workspace %s has no state. To start it in Sutler, give its first apply -new-stack."
                  .formatted(root, workspace));
    }
    return outcome(workspace, StateOutcome.NO_STATE);
  }

  /**
   * A first run asks the backend for a state, and is refused if Sutler cannot read that backend.
   */
  private boolean firstApplyNeedsNewStack() {
    return !TerraformStates.areLocal(root)
        && root.backend()
            .filter(block -> BackendReaders.of(block.type(), root.folder()).isEmpty())
            .isPresent();
  }

  private WorkspaceOutcome move(PulledState pulled, String workspace) {
    if (stack == null) {
      stack = names.newFor(root, context.services().stacks());
    }
    WorkspaceId id = new WorkspaceId(stack, workspace);
    if (!id.isDefault()) {
      context.services().workspaces().refuseToBypassUnassignedState(id);
    }
    MigrationStep step = context.states().migrationStep(id, pulled.lineage(), pulled.serial());
    if (flags.dryRun) {
      return outcome(workspace, StateOutcome.by(step));
    }
    if (step != MigrationStep.KEEP) {
      FolderHooks hooks = new FolderHooks(context, flags.variableFlags(root, workspace), workspace);
      step = context.states().migrate(id, hooks.addTo(pulled.read(context)));
    }
    stackFlag.keepMigrated(context, id.stack());
    WorkspaceOutcome moved = outcome(workspace, StateOutcome.by(step));
    return step == MigrationStep.KEEP || pulled.isEmpty() ? moved : plan(id, moved);
  }

  private WorkspaceOutcome plan(WorkspaceId id, WorkspaceOutcome moved) {
    String file = flags.workspaceFile(root, id.name()).map(name -> " with " + name).orElse("");
    context.terminal().notice("%s: planning %s%s".formatted(root, id, file));
    List<String> arguments = new ArrayList<>(flags.variables(root, id.name()));
    flags.passedVariables.forEach(name -> arguments.add("-pass-env=" + name));
    return plans.plan(context, id, arguments, moved);
  }

  private WorkspaceOutcome outcome(String workspace, StateOutcome state) {
    String in = state.isInStack() ? stack : null;
    return new WorkspaceOutcome(root.toString(), workspace, in, state, null, null);
  }

  private WorkspaceOutcome failed(@Nullable String workspace, RuntimeException failure) {
    String error = NestedCommands.describe(failure, context);
    String place = workspace == null ? root.toString() : root + ", workspace " + workspace;
    context.terminal().notice(TextStyle.BAD, place + ": " + error);
    return new WorkspaceOutcome(root.toString(), workspace, null, StateOutcome.FAILED, null, error);
  }

  private static CommandException scratchFailure(IOException cause) {
    return new CommandException(
        "A temporary folder to pull the state in cannot be set up (%s).".formatted(cause), cause);
  }
}
