package dev.sutler.worker.cli;

import dev.sutler.activities.install.InstallOptions;
import dev.sutler.activities.module.Modules;
import dev.sutler.activities.plan.PlanOptions;
import dev.sutler.activities.plan.Planner;
import dev.sutler.activities.plan.RunInputs;
import dev.sutler.activities.plan.Validator;
import dev.sutler.activities.provider.Providers;
import dev.sutler.activities.sandbox.Sandboxes;
import dev.sutler.activities.session.ProviderSupply;
import dev.sutler.activities.state.State;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.ProviderRequirement;
import dev.sutler.language.config.VariableValues;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.worker.settings.Home;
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

  /** Loads it and installs the modules that it lacks, or throws its mistakes. */
  Folder(Context context) {
    this(context, /* upgrade= */ false);
  }

  /** With {@code upgrade}, also the modules that are installed are fetched again. */
  Folder(Context context, boolean upgrade) {
    this.context = context;
    this.configuration =
        Modules.inFolder(context.folder(), context.environment(), context.terminal()::notice)
            .load(upgrade);
  }

  Configuration configuration() {
    return configuration;
  }

  List<Diagnostic> validate() {
    try (Providers providers = providers(State.EMPTY)) {
      return Validator.validate(configuration, context.folder(), userHome(), providers);
    }
  }

  /** As much of {@link #validate} as starts no plugin. The run finds the rest. */
  List<Diagnostic> precheck() {
    if (!needsPlugins(State.EMPTY)) {
      return validate();
    }
    if (!Servers.areShared(context)) {
      // Only a command may write the lock file, which keeps later runs to today's versions.
      providers(State.EMPTY).close();
    }
    return Validator.validateReferences(configuration);
  }

  /**
   * Plans only to throw the mistakes that show once variables have values. Nothing is refreshed,
   * and what needs a plugin is left to the run.
   */
  void rehearse(VariableValues variables, State state, PlanOptions options) {
    if (needsPlugins(state)) {
      return;
    }
    Planner.plan(
        inputs(variables, providers(state)),
        state,
        new PlanOptions(
            options.destroy(),
            options.repair(),
            options.replace(),
            options.targets(),
            /* refresh= */ false,
            options.skipDestroyHooks()));
  }

  RunInputs inputs(VariableValues variables, Providers providers) {
    return new RunInputs(
        configuration, variables, Set.of(), context.folder(), userHome(), Instant.now(), providers);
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

  /**
   * The providers of the configuration and a state, installed. A plugin starts only when more than
   * its schema is asked of it. The caller closes them.
   */
  Providers providers(State state) {
    return providers(ProviderSupply.needsOf(configuration, state));
  }

  /** These providers and the built-in ones, as {@link #providers(State)} gives them. */
  Providers providers(List<ProviderRequirement> needs) {
    Home home = needs.isEmpty() ? context.settings().home() : context.settings().home().create();
    ProviderSupply supply =
        new ProviderSupply(
            new Sandboxes(home.sandboxes()),
            home.cache(),
            context.environment(),
            context.environment());
    try (InstallProgress progress =
        new InstallProgress(context.terminal(), context.terminal().hasColour())) {
      return supply.open(
          supply.install(needs, context.folder(), InstallOptions.COMMAND, progress),
          context.folder(),
          1,
          secret -> {});
    }
  }

  private boolean needsPlugins(State state) {
    return !ProviderSupply.needsOf(configuration, state).isEmpty();
  }
}
