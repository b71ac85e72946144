package dev.sutler.cli.terminal;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * All that a command knows of the process that asked for it. Commands never turn to {@link System},
 * so several can run in one JVM, each for a different user's shell.
 *
 * @param folder the absolute working folder
 * @param isTerminal whether both outputs go to a terminal
 */
public record Invocation(
    List<String> arguments,
    Path folder,
    Map<String, String> environment,
    InputStream in,
    OutputStream out,
    OutputStream err,
    boolean isTerminal,
    Interrupts interrupts,
    LogPosition logPosition) {
  public Invocation {
    arguments = List.copyOf(arguments);
    environment = Map.copyOf(environment);
  }

  /** Leaves out the arguments and the environment, which may hold secrets. */
  @Override
  public String toString() {
    return "invocation in " + folder;
  }
}
