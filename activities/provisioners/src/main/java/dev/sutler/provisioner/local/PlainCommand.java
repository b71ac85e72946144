package dev.sutler.provisioner.local;

import dev.sutler.base.file.Umask;
import dev.sutler.base.step.Step;
import dev.sutler.base.step.StepAction;
import dev.sutler.provisioner.attempt.WorkerDirectory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A local command that {@code plain.pl} can run, which needs none of a runner's shell. */
record PlainCommand(String folder, Optional<Umask> umask, Map<String, String> environment) {
  /** Empty too for a step that cannot run as it is written: the shell's runner says why. */
  static Optional<PlainCommand> of(Step step, WorkerDirectory directory) {
    if (!(step.action() instanceof StepAction.LocalExec local)
        || !local.interpreter().isEmpty()
        || step.timeout() != null
        || step.unless() != null
        || step.capture() != null) {
      return Optional.empty();
    }
    String folder = directory.folderOf(local);
    Map<String, String> environment = directory.environmentOf(local);
    environment.put("SUTLER_COMMAND", local.command());
    if (local.workingDirectory() == null || local.workingDirectory().isEmpty()) {
      environment.put("PWD", directory.callersNameOfFolder());
    } else {
      environment.remove("PWD");
    }
    return Optional.of(new PlainCommand(folder, Umask.in(directory.environment()), environment))
        .filter(PlainCommand::canRun);
  }

  /** Those of {@code run_plain}. */
  List<String> arguments(String at, String mark) {
    String mask = umask.map(it -> Integer.toOctalString(it.bits())).orElse("");
    List<String> arguments = new ArrayList<>(List.of(at, mark, folder, mask));
    environment.forEach(
        (name, value) -> {
          arguments.add(name);
          arguments.add(value);
        });
    return arguments;
  }

  private boolean canRun() {
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      String name = variable.getKey();
      if (name.isEmpty() || name.contains("=") || hasNul(name) || hasNul(variable.getValue())) {
        return false;
      }
    }
    return !hasNul(folder)
        && Files.isDirectory(Path.of(folder))
        && Files.isExecutable(Path.of(folder));
  }

  private static boolean hasNul(String text) {
    return text.indexOf('\0') >= 0;
  }
}
