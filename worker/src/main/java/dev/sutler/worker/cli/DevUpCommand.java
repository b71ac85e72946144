package dev.sutler.worker.cli;

import picocli.CommandLine.Command;

/** {@code sutler dev up}. */
@Command(
    description =
        "Starts whichever part is missing, on the ports it had, and returns when all are ready. Their data and logs are in SUTLER_HOME (by default ~/.sutler).")
final class DevUpCommand extends Action {
  @Override
  int run(Context context) {
    context.terminal().line(DevStatusCommand.table(context.localStack().up()).toString());
    return SUCCESS;
  }
}
