package dev.sutler.cli.folder;

import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.ServerLocator;
import dev.sutler.language.block.ProviderRequirement;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.ConstInputs;
import dev.sutler.language.config.VariableValues;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.files.BackendBlock;
import dev.sutler.runtime.session.ProviderSupply;
import dev.sutler.server.settings.Home;
import dev.sutler.terraform.backend.BackendLocation;
import dev.sutler.terraform.install.InstallOptions;
import dev.sutler.terraform.module.Modules;
import dev.sutler.terraform.plan.PlanOptions;
import dev.sutler.terraform.planner.Planner;
import dev.sutler.terraform.provider.Providers;
import dev.sutler.terraform.sandbox.Sandboxes;
import dev.sutler.terraform.scope.RunInputs;
import dev.sutler.terraform.scope.Validator;
import dev.sutler.terraform.state.State;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The user's configuration, and the checks of it that need no server. */
public final class ConfigurationFolder {

  private final CommandContext context;
  private final Configuration configuration;

  /** For a command that has no flags for variables. */
  public ConfigurationFolder(CommandContext context) {
    this(context, new VariableFlags().forModules(context, /* mayAsk= */ false));
  }

  /** Loads it and installs the modules that it lacks, or throws its mistakes. */
  public ConfigurationFolder(CommandContext context, ConstInputs inputs) {
    this(context, inputs, /* upgrade= */ false);
  }

  /** With {@code upgrade}, also the modules that are installed are fetched again. */
  public ConfigurationFolder(CommandContext context, ConstInputs inputs, boolean upgrade) {
    this.context = context;
    this.configuration =
        Modules.inFolder(context.folder(), context.environment(), context.terminal()::notice)
            .load(upgrade, inputs);
  }

  public Configuration configuration() {
    return configuration;
  }

  public List<Diagnostic> validate(String workspace) {
    try (Providers providers = providers(State.EMPTY)) {
      return Validator.validate(
          configuration,
          workspace,
          context.folder(),
          context.callerFolder(),
          userHome(),
          providers);
    }
  }

  /** As much of {@link #validate} as starts no plugin. The run finds the rest. */
  public List<Diagnostic> precheck(String workspace) {
    if (!needsPlugins(State.EMPTY)) {
      return validate(workspace);
    }
    if (!ServerLocator.areShared(context)) {
      // Only a command may write the lock file, which keeps later runs to today's versions.
      providers(State.EMPTY).close();
    }
    return Validator.validateReferences(configuration);
  }

  /**
   * Plans only to throw the mistakes that show once variables have values. Nothing is refreshed,
   * and what needs a plugin or another state is left to the run.
   */
  public void planOffline(
      String workspace, VariableValues variables, State state, PlanOptions options) {
    if (needsPlugins(state) || FolderSurroundings.areNeededBy(configuration.snapshot())) {
      return;
    }
    Planner.plan(
        inputs(workspace, variables, providers(state)),
        state,
        /* drift= */ Map.of(),
        new PlanOptions(
            options.destroy(),
            options.repair(),
            options.replace(),
            options.targets(),
            /* refresh= */ false,
            options.skipDestroyHooks(),
            false,
            null,
            null));
  }

  public RunInputs inputs(String workspace, VariableValues variables, Providers providers) {
    return new RunInputs(
        configuration,
        variables,
        Set.of(),
        workspace,
        context.folder(),
        Optional.of(context.callerFolder()),
        userHome(),
        Instant.now(),
        providers,
        Optional.empty());
  }

  /** Where Terraform keeps a state for this workspace, if it shows signs of having one. */
  public Optional<String> terraformState(String workspace) {
    return new LocalBackend(context.folder()).stateFile(workspace).or(this::backend);
  }

  /** The block that has Terraform keep its states elsewhere, if there is one. */
  Optional<String> backend() {
    return configuration
        .root()
        .backend()
        .filter(block -> !BackendBlock.typeOf(block).equals(BackendLocation.SUTLER))
        .map(block -> "the %s block at %s".formatted(block.type(), block.header()));
  }

  private Path userHome() {
    return Path.of(context.environment().getOrDefault("HOME", System.getProperty("user.home")));
  }

  /**
   * The providers of the configuration and a state, installed. A plugin starts only when more than
   * its schema is asked of it. The caller closes them.
   */
  public Providers providers(State state) {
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
