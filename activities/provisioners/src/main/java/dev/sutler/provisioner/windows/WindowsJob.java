package dev.sutler.provisioner.windows;

import static dev.sutler.provisioner.attempt.BadStepException.withoutNul;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.step.HostConnection;
import dev.sutler.base.step.Step;
import dev.sutler.base.step.StepAction;
import dev.sutler.base.step.StepContent;
import dev.sutler.base.step.TerminalMode;
import dev.sutler.base.step.WinRmConnection;
import dev.sutler.provisioner.attempt.BadStepException;
import dev.sutler.provisioner.attempt.WorkerDirectory;
import dev.sutler.provisioner.protocol.PowerShellEncoder.JobPart;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Writes what {@code runner.ps1} is to do. A script's text has one character for each of its bytes,
 * so that any encoding passes through unchanged.
 */
final class WindowsJob {
  private static final String UTF_8_MARK = "\u00ef\u00bb\u00bf";

  private final StringBuilder parts = new StringBuilder();

  private WindowsJob() {}

  /**
   * The job of a step; for an upload, that of its {@code unless}. A step that cannot run gets a job
   * that fails, so that an attempt which started before its script went missing is still found.
   */
  static String of(Step step, WorkerDirectory directory) {
    try {
      WindowsJob job = new WindowsJob();
      if (step.action() instanceof StepAction.RemoteExec remote) {
        job.environment(remote.environment());
        job.guard(step);
        job.scripts(remote, directory);
      } else {
        job.guard(step);
      }
      return job.parts.toString();
    } catch (BadStepException e) {
      return JobPart.FAIL.encode("", e.reason());
    }
  }

  private void environment(Map<String, String> environment) throws BadStepException {
    for (Map.Entry<String, String> variable : new TreeMap<>(environment).entrySet()) {
      String name = withoutNul(variable.getKey(), "the name of an environment variable");
      if (name.isEmpty() || name.contains("=")) {
        throw new BadStepException("'" + name + "' cannot be the name of an environment variable");
      }
      add(JobPart.SET, name, withoutNul(variable.getValue(), "the environment's " + name));
    }
  }

  private void guard(Step step) throws BadStepException {
    if (step.unless() != null) {
      add(
          JobPart.GUARD,
          "",
          batch((withoutNul(step.unless(), "the command") + "\n").getBytes(UTF_8)));
    }
  }

  private void scripts(StepAction.RemoteExec action, WorkerDirectory directory)
      throws BadStepException {
    if (action.terminal() == TerminalMode.ATTACHED) {
      throw new BadStepException("pty = true is not supported on Windows hosts; remove it");
    }
    for (StepContent content : action.scripts()) {
      String path = scriptPath(action.connection());
      byte[] bytes = directory.readScript(content);
      if (path.toLowerCase(Locale.ROOT).endsWith(".ps1")) {
        // Without the mark, Windows PowerShell would read UTF-8 in the machine's ANSI code page.
        String mark = content instanceof StepContent.Text ? UTF_8_MARK : "";
        add(JobPart.POWERSHELL, path, mark + new String(bytes, ISO_8859_1));
      } else {
        add(JobPart.BATCH, path, batch(bytes));
      }
    }
  }

  /** cmd.exe takes a byte order mark for a command, and can miss a label where lines end in LF. */
  private static String batch(byte[] bytes) {
    String text = new String(bytes, ISO_8859_1);
    if (text.startsWith(UTF_8_MARK)) {
      text = text.substring(UTF_8_MARK.length());
    }
    return text.indexOf('\0') >= 0 ? text : text.replaceAll("(?<!\r)\n", "\r\n");
  }

  /** The defaults are Terraform's, as scripts rely on {@code %~dp0} and on C:\Temp being made. */
  private static String scriptPath(HostConnection connection) throws BadStepException {
    String pattern = connection.scriptPath();
    if (pattern == null || pattern.isEmpty()) {
      String folder = connection instanceof WinRmConnection ? "C:/Temp" : "C:/windows/temp";
      pattern = folder + "/terraform_%RAND%.cmd";
    }
    String number = Integer.toString(ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE));
    String path = pattern.replace("%RAND%", number);
    if (!path.matches("[^\\p{Cc}\"%<>|?*]*")) {
      throw new BadStepException(
          "script_path cannot hold a control character or any of \" % < > | ? * on Windows");
    }
    return path;
  }

  private void add(JobPart kind, String name, String text) {
    parts.append(kind.encode(name, text));
  }
}
