package dev.sutler.provisioner.attempt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.file.Umask;
import dev.sutler.base.step.StepAction;
import dev.sutler.base.step.StepContent;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The folder and the environment that a run has on the worker. */
public record WorkerDirectory(Path folder, Map<String, String> environment) {

  private static final int LARGEST_SCRIPT = 8 * 1024 * 1024;

  public WorkerDirectory {
    folder = folder.toAbsolutePath();
    environment = Collections.unmodifiableMap(new TreeMap<>(environment));
  }

  /** The file that a {@code source} or a {@code script} names; {@code ~/} is the run's HOME. */
  public Path resolve(String path) {
    String home = environment.get("HOME");
    if (home != null && (path.equals("~") || path.startsWith("~/"))) {
      return Path.of(home + path.substring(1));
    }
    return folder.resolve(path);
  }

  /** A script's bytes as they were written. */
  public byte[] readScript(StepContent content) throws BadStepException {
    if (content instanceof StepContent.Text inline) {
      return inline.text().getBytes(UTF_8);
    }
    String path = ((StepContent.LocalPath) content).path();
    try (InputStream in = Files.newInputStream(resolve(path))) {
      byte[] bytes = in.readNBytes(LARGEST_SCRIPT + 1);
      if (bytes.length > LARGEST_SCRIPT) {
        throw new BadStepException(
            "the script "
                + path
                + " is larger than 8 MiB; upload it with a file step and run that");
      }
      return bytes;
    } catch (IOException | InvalidPathException e) {
      throw BadStepException.unreadable(path, e);
    }
  }

  /** Where a local command runs. */
  public String folderOf(StepAction.LocalExec command) {
    String given = command.workingDirectory() == null ? "" : command.workingDirectory();
    return given.startsWith("/") ? given : folder + (given.isEmpty() ? "" : "/" + given);
  }

  /** The variables that a local command gets, in a map that is the caller's own. */
  public Map<String, String> environmentOf(StepAction.LocalExec command) {
    Map<String, String> all = new TreeMap<>(environment);
    all.remove(Umask.VARIABLE);
    all.putAll(command.environment());
    return all;
  }

  /** The folder by the path that the caller's shell knows it by, which may lead through links. */
  public String callersNameOfFolder() {
    String known = environment.getOrDefault("PWD", "");
    try {
      return known.startsWith("/") && Files.isSameFile(Path.of(known), folder)
          ? known
          : folder.toString();
    } catch (IOException e) {
      return folder.toString();
    }
  }

  /** Where the run's PATH has a program of this name; else the name. */
  public String program(String name) {
    return Stream.of(environment.getOrDefault("PATH", "").split(":", -1))
        .filter(entry -> entry.startsWith("/") && !name.contains("/"))
        .map(entry -> Path.of(entry, name))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .map(Path::toString)
        .orElse(name);
  }

  @Override
  public String toString() {
    return folder.toString();
  }
}
