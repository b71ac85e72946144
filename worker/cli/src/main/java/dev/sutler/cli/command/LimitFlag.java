package dev.sutler.cli.command;

import picocli.CommandLine.Option;

/** The {@code -limit} of a command that lists the newest of something. */
public final class LimitFlag {
  @Option(
      names = "-limit",
      order = 2,
      paramLabel = "N",
      description = "List at most this many. By default 100.")
  int limit = 100;

  /** Refuses a limit below one. */
  public int most() {
    if (limit < 1) {
      throw new CommandException("-limit must be 1 or more.");
    }
    return limit;
  }
}
