package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.plan.PlanOptions;
import dev.sutler.activities.source.SourceTree;
import dev.sutler.activities.state.State;
import dev.sutler.activities.store.Origin;
import dev.sutler.activities.store.SavedPlan;
import dev.sutler.activities.store.Upload;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.ConfigurationSnapshot;
import dev.sutler.language.config.VariableInput;
import dev.sutler.language.config.VariableValues;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.schemas.Approval;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.Source;
import dev.sutler.worker.terminal.Bookmark;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** A run that has been checked as far as it can be without a server, and is ready to start. */
record Order(RunKind kind, String runId, RunRequest request, Upload upload) {
  private static final int RUNS_LOOKED_AT = 100;

  /** The run of the configuration in the folder. */
  static Order ofFolder(
      Context context,
      Control control,
      RunFlags flags,
      RunKind kind,
      boolean destroy,
      Approval approval) {
    PlanOptions planOptions = flags.planOptions(destroy);
    Upload.Options options = flags.uploadOptions(destroy);
    Folder folder = checkedFolder(context, destroy);
    if (flags.advice.strict || !(destroy || flags.refreshOnly || flags.adoption != null)) {
      flags.advice.give(folder.configuration(), context);
    }
    List<VariableInput> inputs =
        flags.variables.collect(
            context, folder.configuration(), flags.mayAsk() && context.messages() == null);
    VariableValues values = VariableValues.resolve(folder.configuration(), inputs);
    String knownAs = flags.stack.forReading(context);
    if (!flags.newStack) {
      refuseToShadowTerraform(folder, control, flags.stack, knownAs);
    }
    if (Servers.wouldStart(context)
        && !planOptions.refreshOnly()
        && planOptions.adoption() == null) {
      // A worker that is up reports these mistakes just as soon, and planning twice is not free.
      folder.rehearse(values, control.state(knownAs), planOptions);
    }
    Upload upload =
        new Upload(
            origin(context, folder.configuration().snapshot()),
            environment(context),
            folder.configuration().snapshot(),
            inputs,
            options,
            null);
    return of(context, flags, kind, flags.stack.forWriting(context), approval, upload);
  }

  /** The run that applies a saved plan, which has been approved by being named. */
  static Order ofSavedPlan(Context context, RunFlags flags, SavedPlan saved) {
    Optional<String> other = flags.stack.given(context).filter(name -> !name.equals(saved.stack()));
    if (other.isPresent()) {
      throw new CommandException(
          "The plan was made for the stack %s, not %s. Name that stack, or plan again."
              .formatted(saved.stack(), other.get()));
    }
    if (flags.advice.strict) {
      flags.advice.give(Configuration.load(saved.basis().configuration()), context);
    }
    boolean destroy = saved.plan().options().destroy();
    Upload upload =
        new Upload(
            origin(context, saved.basis().configuration()),
            environment(context),
            saved.basis().configuration(),
            flags.variables.collectEphemeral(context, saved.basis()),
            flags.uploadOptions(destroy),
            saved);
    RunKind kind = destroy ? RunKind.DESTROY : RunKind.APPLY;
    return of(context, flags, kind, saved.stack(), Approval.NEVER, upload);
  }

  /** The local stack works in the user's folder. A shared worker gets a copy of it. */
  private static Origin origin(Context context, ConfigurationSnapshot configuration) {
    String subfolder = SourceTree.around(context.folder(), configuration).subfolder();
    return new Origin(
        subfolder, null, Servers.areShared(context) ? null : context.folder().toString());
  }

  private static Map<String, String> environment(Context context) {
    return Servers.areShared(context) ? Map.of() : context.environment();
  }

  /** Whether the stack has any state, or has ever been pushed to or applied with success. */
  private static boolean isInUse(Control control, String stack) {
    return control.runs(stack, RUNS_LOOKED_AT).stream()
            .filter(run -> run.kind() != RunKind.PLAN)
            .flatMap(run -> Optional.ofNullable(run.end()).stream())
            .anyMatch(end -> end.result().status() == RunStatus.SUCCEEDED)
        || control.wasPushedTo(stack)
        || !control.state(stack).equals(State.EMPTY);
  }

  private static Order of(
      Context context,
      RunFlags flags,
      RunKind kind,
      String stack,
      Approval approval,
      Upload upload) {
    String suffix = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong(), 12);
    // An earlier try may have reached Temporal, and under the same id this one starts no second
    // run.
    String runId =
        context
            .invocation()
            .bookmark()
            .earlier()
            .map(Bookmark.Place::runId)
            .orElse(String.join("-", stack, kind.toString(), suffix));
    RunRequest request =
        RunRequest.forStack(stack)
            .source(new Source.Upload(runId))
            .approval(approval)
            .repair(flags.repair)
            .targets(flags.targets)
            .replace(flags.replace)
            .actor(context.actor())
            .build();
    return new Order(kind, runId, request, upload);
  }

  private static Folder checkedFolder(Context context, boolean destroy) {
    Folder folder = new Folder(context);
    if (folder.configuration().isEmpty() && !destroy) {
      throw new CommandException(
          "There is no .tf file in %s. Name the configuration's folder with -chdir=DIR; to remove all that a stack has, use destroy."
              .formatted(context.folder()));
    }
    // The plan will show the warnings.
    Diagnostics diagnostics = new Diagnostics();
    diagnostics.addAll(folder.precheck());
    diagnostics.throwIfErrors();
    return folder;
  }

  private static void refuseToShadowTerraform(
      Folder folder, Control control, StackFlag flag, String stack) {
    Optional<String> state = folder.terraformState();
    if (state.isPresent() && !isInUse(control, stack)) {
      String push = "sutler state push " + (flag.named == null ? "" : "-stack=" + stack + " ");
      throw new CommandException(
          """
          Terraform keeps a state for this folder (%s), and Sutler's stack is empty, so whatever \
          Terraform has made would be made again.
          Import that state, in this folder:

            %s

          To start with an empty stack all the same, add -new-stack."""
              .formatted(
                  state.get(),
                  folder.configuration().root().backend().isPresent()
                      ? "terraform init && terraform state pull | " + push + "-"
                      : push + state.get()));
    }
  }
}
