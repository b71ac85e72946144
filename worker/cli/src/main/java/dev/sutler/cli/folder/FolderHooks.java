package dev.sutler.cli.folder;

import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.ErrorPrinter;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.VariableInput;
import dev.sutler.language.config.VariableValues;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.terraform.planner.PushedHooks;
import dev.sutler.terraform.provider.Providers;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.State;
import dev.sutler.terraform.statefile.StateFile;
import java.util.List;
import java.util.stream.Collectors;

/** Adds the folder's destroy hooks to a state file that is pushed, and says what it could not. */
public record FolderHooks(CommandContext context, VariableFlags variables, String workspace) {
  private static final int INSTANCES_NAMED = 5;

  public StateFile addTo(StateFile file) {
    return file.state().instances().isEmpty()
        ? file
        : new StateFile(file.lineage(), file.serial(), addTo(file.state()));
  }

  private State addTo(State state) {
    try {
      ConfigurationFolder folder =
          new ConfigurationFolder(context, variables.forModules(context, /* mayAsk= */ false));
      if (folder.configuration().isEmpty()) {
        return unread(state, "this folder has no .tf file");
      }
      return PushedHooks.existIn(folder.configuration())
          ? store(folder, state)
          : withEndpoints(folder, state);
    } catch (DiagnosticsException e) {
      ErrorPrinter.report(e.diagnostics(), context.terminal());
      return unread(state, "the folder's configuration cannot be used");
    }
  }

  /** Nothing is lost if this fails: the first apply finds the endpoints too. */
  private State withEndpoints(ConfigurationFolder folder, State state) {
    return PushedHooks.connectionsExistIn(folder.configuration())
        ? new Diagnostics().attempt(() -> store(folder, state)).orElse(state)
        : state;
  }

  private State store(ConfigurationFolder folder, State state) {
    Configuration configuration = folder.configuration();
    List<VariableInput> inputs = variables.collect(context, configuration, /* mayAsk= */ false);
    VariableValues values = VariableValues.resolveOrUnknown(configuration, inputs);

    State stored;
    try (Providers providers = folder.providers(state)) {
      stored =
          PushedHooks.store(
              folder.inputs(workspace, values, providers), state, !variables.anyGiven());
    }

    List<Instance> lacking =
        stored.instances().stream().filter(instance -> instance.hooks().lackValues()).toList();
    if (!lacking.isEmpty()) {
      context
          .terminal()
          .warn(
              "The destroy hooks of %s%s are stored, but not all the values that they use are known. Keep those variables and blocks until an apply has stored them."
                  .formatted(
                      lacking.stream()
                          .limit(INSTANCES_NAMED)
                          .map(instance -> instance.address().toString())
                          .collect(Collectors.joining(", ")),
                      lacking.size() > INSTANCES_NAMED ? " and more" : ""));
    }
    return stored;
  }

  private State unread(State state, String why) {
    context
        .terminal()
        .warn(
            "No destroy hooks are stored, as %s. Apply before you delete a block that has any."
                .formatted(why));
    return PushedHooks.unread(state);
  }
}
