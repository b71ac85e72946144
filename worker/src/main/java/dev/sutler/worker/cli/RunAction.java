package dev.sutler.worker.cli;

import picocli.CommandLine.Option;

/** A verb that shows a run, for people or for scripts. */
abstract class RunAction extends Action {
  @Option(
      names = "-json",
      order = 97,
      description = "Print one JSON message a line, errors included, and ask nothing.")
  boolean json;
}
