package dev.sutler.worker.cli;

import picocli.CommandLine.Option;

/** What a verb does. picocli fills in the flags, of which every command has these two. */
abstract class Action {
  static final int SUCCESS = 0;
  static final int FAILURE = 1;

  @Option(names = "-no-color", order = 98, description = "Print no colour.")
  boolean noColour;

  @Option(
      names = {"-help", "-h"},
      order = 99,
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  /** Returns the exit status, or throws an exception whose message is for the user. */
  abstract int run(Context context);
}
