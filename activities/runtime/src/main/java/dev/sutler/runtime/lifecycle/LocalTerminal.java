package dev.sutler.runtime.lifecycle;

import dev.sutler.base.step.Step;
import dev.sutler.base.step.StepAction;
import java.util.regex.Pattern;

/** Explains the failure of a local command that wanted to ask at the user's terminal. */
final class LocalTerminal {
  /** What shells, gpg, ssh, sudo, su, git and Python's getpass say when there is none. */
  private static final Pattern MISSED =
      Pattern.compile(
          "(?i)/dev/tty\\b|terminal is required|no tty present|must have a tty|run from a terminal"
              + "|could not read (Username|Password)|host key verification failed|ssh.askpass|GetPassWarning");

  private LocalTerminal() {}

  /** What to add to the cause; empty unless the end of the output tells of a missing terminal. */
  static String remark(Step step, String tail) {
    return step.action() instanceof StepAction.LocalExec && MISSED.matcher(tail).find()
        ? ". A local-exec runs in the worker and has no /dev/tty, so it cannot ask at your terminal."
            + " Give it its answer through a variable, a file or an agent"
        : "";
  }
}
