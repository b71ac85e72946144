package dev.sutler.worker.cli;

import picocli.CommandLine.Command;

/** {@code sutler dev down}. */
@Command(description = "Open runs wait, and go on when the local stack is next started.")
final class DevDownCommand extends Action {
  @Override
  int run(Context context) {
    boolean wasUp = context.localStack().down();
    context
        .terminal()
        .line(wasUp ? "The local stack is stopped." : "The local stack is not running.");
    return SUCCESS;
  }
}
