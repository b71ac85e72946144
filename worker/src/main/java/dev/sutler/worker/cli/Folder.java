package dev.sutler.worker.cli;

import dev.sutler.activities.plan.PlanOptions;
import dev.sutler.activities.plan.Planner;
import dev.sutler.activities.plan.RunInputs;
import dev.sutler.activities.plan.Validator;
import dev.sutler.activities.provider.Providers;
import dev.sutler.activities.sandbox.Sandboxes;
import dev.sutler.activities.state.State;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.VariableValues;
import dev.sutler.language.diagnostic.Diagnostic;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The user's configuration, and the checks of it that need no server. */
final class Folder {
  private static final String STATE_FILE = "terraform.tfstate";

  private final Context context;
  private final Configuration configuration;

  /** Loads it, or throws its mistakes. */
  Folder(Context context) {
    this.context = context;
    this.configuration = Configuration.load(context.folder());
  }

  Configuration configuration() {
    return configuration;
  }

  List<Diagnostic> validate() {
    return Validator.validate(configuration, context.folder(), userHome(), providers());
  }

  /**
   * Plans only to throw the mistakes that show once variables have values. Nothing is refreshed.
   */
  void rehearse(VariableValues variables, State state, PlanOptions options) {
    Planner.plan(
        inputs(variables),
        state,
        new PlanOptions(
            options.destroy(),
            options.repair(),
            options.replace(),
            options.targets(),
            /* refresh= */ false,
            options.skipDestroyHooks()));
  }

  RunInputs inputs(VariableValues variables) {
    return new RunInputs(
        configuration,
        variables,
        Set.of(),
        context.folder(),
        userHome(),
        Instant.now(),
        providers());
  }

  /** Where Terraform keeps a state for this folder, if it shows signs of having one. */
  Optional<String> terraformState() {
    if (Files.exists(context.folder().resolve(STATE_FILE))) {
      return Optional.of(STATE_FILE);
    }
    return configuration
        .root()
        .backend()
        .map(block -> "the %s block at %s".formatted(block.type(), block.header()));
  }

  private Path userHome() {
    return Path.of(context.environment().getOrDefault("HOME", System.getProperty("user.home")));
  }

  private Providers providers() {
    return Providers.builtIn(new Sandboxes(context.settings().home().sandboxes()));
  }
}
