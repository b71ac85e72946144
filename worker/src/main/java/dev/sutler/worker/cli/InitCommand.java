package dev.sutler.worker.cli;

import dev.sutler.activities.install.InstallOptions;
import dev.sutler.activities.install.ProviderInstaller;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.ProviderWiring;
import dev.sutler.worker.terminal.Style;
import dev.sutler.worker.terminal.Terminal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sutler init}. */
@Command(
    description =
        "Installs the configuration's modules and providers, and gives the folder's stack its name.")
final class InitCommand extends Action {
  @Mixin final StackFlag stack = new StackFlag();

  @Option(names = "-input", description = "For scripts that pass it: init never asks anything.")
  boolean input;

  @Option(names = "-backend", description = "For scripts that pass it: Sutler uses no backend.")
  boolean backend;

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
  int run(Context context) {
    Configuration configuration = new Folder(context, upgrade).configuration();
    if (configuration.isEmpty()) {
      context
          .terminal()
          .line(
              "There is no .tf file in %s, so there is nothing to prepare."
                  .formatted(context.folder()));
    } else {
      installProviders(configuration, context);
      context
          .terminal()
          .line(
              Style.GOOD,
              "The folder is ready. Its stack is %s.".formatted(stack.forWriting(context)));
    }
    return SUCCESS;
  }

  private void installProviders(Configuration configuration, Context context) {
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
