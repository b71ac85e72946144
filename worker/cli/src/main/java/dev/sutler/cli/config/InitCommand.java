package dev.sutler.cli.config;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.folder.ConfigurationFolder;
import dev.sutler.cli.folder.FolderIdentity;
import dev.sutler.cli.folder.InstallProgress;
import dev.sutler.cli.folder.StackFlag;
import dev.sutler.cli.folder.VariableFlags;
import dev.sutler.cli.folder.WorkspaceChoice;
import dev.sutler.cli.terminal.Terminal;
import dev.sutler.cli.terminal.TextStyle;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.ProviderWiring;
import dev.sutler.terraform.install.InstallOptions;
import dev.sutler.terraform.install.ProviderInstaller;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sutler init}. */
@Command(
    description =
        "Installs the configuration's modules and providers, and gives the folder's stack its name.")
public final class InitCommand extends CliCommand {
  @Mixin final StackFlag stack = new StackFlag();
  @Mixin final VariableFlags variables = new VariableFlags();

  @Option(names = "-input", description = "For scripts that pass it: init never asks anything.")
  boolean input;

  @Option(names = "-backend", description = "With =false, only install, and choose no stack.")
  @Nullable Boolean backend;

  @Option(
      names = "-backend-config",
      paramLabel = "CONFIG",
      description =
          "NAME=VALUE, or a file, that completes the backend block and so names the stack. May be repeated.")
  List<String> backendConfigs = new ArrayList<>();

  @Option(names = "-reconfigure", description = "Drop the -backend-config of earlier inits.")
  boolean reconfigure;

  @Option(
      names = "-new-stack",
      order = 91,
      description = "Give the folder an empty stack of its own, as a copy or a clone may need.")
  boolean newStack;

  @Option(
      names = "-upgrade",
      description = "Choose the newest allowed version of every module and provider again.")
  boolean upgrade;

  @Option(
      names = "-plugin-dir",
      paramLabel = "DIR",
      description = "Take providers only from this folder, from now on. May be repeated.")
  List<String> pluginFolders = new ArrayList<>();

  @Override
  public int run(CommandContext context) {
    Configuration configuration =
        new ConfigurationFolder(
                context, variables.forModules(context, /* mayAsk= */ false), upgrade)
            .configuration();
    boolean told = newStack || stack.named != null;
    if (configuration.isEmpty() && !told) {
      context
          .terminal()
          .line(
              "There is no .tf file in %s, so there is nothing to prepare."
                  .formatted(context.folder()));
    } else {
      String chosen =
          told || backend == null || backend
              ? " Its stack is %s.".formatted(chooseStack(context, told))
              : "";
      installProviders(configuration, context);
      context.terminal().line(TextStyle.GOOD, "The folder is ready." + chosen);
    }
    return SUCCESS;
  }

  private String chooseStack(CommandContext context, boolean told) {
    boolean reconfigured = reconfigure || !backendConfigs.isEmpty();
    if (told || reconfigured) {
      FolderIdentity folder = new FolderIdentity(context);
      folder.backend().initialise(backendConfigs, reconfigure);
    }
    Optional<String> startsEmpty =
        newStack ? Optional.of(new WorkspaceChoice(context).current()) : Optional.empty();
    return stack.initialise(context, startsEmpty, reconfigured);
  }

  private void installProviders(Configuration configuration, CommandContext context) {
    Terminal terminal = context.terminal();
    try (InstallProgress progress = new InstallProgress(terminal, terminal.hasColour())) {
      new ProviderInstaller(
              context.folder(),
              context.environment(),
              context.settings().home().create().cache(),
              progress)
          .install(
              new ProviderWiring(configuration).requirements(),
              InstallOptions.init(upgrade, pluginFolders.stream().map(Path::of).toList()));
    }
  }
}
