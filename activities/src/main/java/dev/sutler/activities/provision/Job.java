package dev.sutler.activities.provision;

import static dev.sutler.activities.provision.BadStepException.withoutNul;
import static dev.sutler.activities.provision.ShellText.quote;
import static dev.sutler.activities.provision.ShellText.words;

import dev.sutler.activities.step.Action;
import dev.sutler.activities.step.Content;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes the shell function {@code job} that the runner calls. It reaches the runner through a
 * pipe, so commands and environment values are on no command line and in no file.
 */
final class Job {
  private static final Pattern SHELL_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private final StringBuilder functions = new StringBuilder();
  private final StringBuilder body = new StringBuilder();

  /** Variables whose names no shell can hold, which only {@code env} can pass on. */
  private final List<String> oddVariables = new ArrayList<>();

  private int defined;

  private Job() {}

  /**
   * The job of an attempt; for an upload, that of its {@code unless}. A step that cannot run gets a
   * job that fails, so that an attempt which started before its script went missing is still found.
   */
  static String of(Attempt attempt, Workplace workplace) {
    Job job = new Job();
    Action action = attempt.step().action();
    String unless = attempt.step().unless();
    try {
      if (action instanceof Action.LocalExec local) {
        job.local(local, unless, workplace);
      } else if (action instanceof Action.RemoteExec remote) {
        job.remote(remote, unless, workplace);
      } else {
        job.prepare("", Map.of(), "");
        job.guard(unless, List.of());
        job.body.append("result='exit 0'\n");
      }
      return job.functions + "job() {\n" + job.body + "}\n";
    } catch (BadStepException e) {
      return "job() { " + failure(e.reason()) + "; }\n";
    }
  }

  private void local(Action.LocalExec action, @Nullable String unless, Workplace workplace)
      throws BadStepException {
    String given = action.workingDirectory() == null ? "" : action.workingDirectory();
    String folder =
        given.startsWith("/") ? given : workplace.folder() + (given.isEmpty() ? "" : "/" + given);
    Map<String, String> environment = new TreeMap<>(workplace.environment());
    environment.putAll(action.environment());
    prepare("unset PATH\n", environment, "cd " + quote(withoutNul(folder, "working_dir")) + "\n");
    body.append("[ -d %s ] && [ -x %<s ] || ".formatted(quote(folder)))
        .append("{ " + failure("the working directory " + folder + " is missing or closed"))
        .append("; return; }\n");
    guard(unless, action.interpreter());
    body.append("perform " + command(action.command(), action.interpreter()) + "\n");
  }

  private void remote(Action.RemoteExec action, @Nullable String unless, Workplace workplace)
      throws BadStepException {
    prepare("", new TreeMap<>(action.environment()), "");
    guard(unless, List.of());
    body.append("result='exit 0'\n");
    for (Content content : action.scripts()) {
      Script script = Script.of(content, workplace);
      String writer = define(ShellText.print(script.bytes()));
      String starter = define(exec(script.interpreter()) + " \"$1\"");
      String path = scriptPath(action.connection().scriptPath());
      body.append("script " + path + " " + writer + " " + starter + " || return\n");
    }
  }

  private String scriptPath(@Nullable String pattern) throws BadStepException {
    if (pattern == null || pattern.isEmpty()) {
      return "\"$at." + defined + ".sh\"";
    }
    String number = Integer.toString(ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE));
    return ShellText.hostPath(withoutNul(pattern, "script_path").replace("%RAND%", number));
  }

  /** Defines what each command's own subshell does first, where it cannot disturb the runner. */
  private void prepare(String before, Map<String, String> environment, String after)
      throws BadStepException {
    functions.append("prepare() {\n:\n").append(before);
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      String name = variable.getKey();
      if (name.isEmpty() || name.contains("=")) {
        throw new BadStepException(quote(name) + " cannot be the name of an environment variable");
      }
      String pair = withoutNul(name + "=" + variable.getValue(), "the environment's " + name);
      if (SHELL_NAME.matcher(name).matches()) {
        // "command" keeps a name that this shell holds read-only from being fatal.
        functions.append("command export ").append(quote(pair)).append(" 2>/dev/null\n");
      } else {
        oddVariables.add(pair);
      }
    }
    functions.append(after.isEmpty() ? "" : after.strip() + " || exit\n").append("}\n");
  }

  private void guard(@Nullable String unless, List<String> interpreter) throws BadStepException {
    if (unless != null) {
      body.append("guard " + command(unless, interpreter) + " && return\n");
    }
  }

  /** An interpreter that the user names gets the command as its last argument, as promised. */
  private String command(String command, List<String> interpreter) throws BadStepException {
    String text = quote(withoutNul(command, "the command"));
    if (!interpreter.isEmpty()) {
      return define(exec(interpreter) + " " + text);
    }
    return define(
        "prepare\nexport SUTLER_COMMAND="
            + text
            + "\nexec /bin/sh -c 'eval \"unset SUTLER_COMMAND; $SUTLER_COMMAND\"'");
  }

  private String exec(List<String> program) throws BadStepException {
    String env = oddVariables.isEmpty() ? "" : "/usr/bin/env -- " + words(oddVariables) + " ";
    return "prepare\nexec " + env + withoutNul(words(program), "the interpreter");
  }

  private String define(String commands) {
    String name = "part" + ++defined;
    functions.append(name).append("() {\n").append(commands).append("\n}\n");
    return name;
  }

  private static String failure(String cause) {
    return "result=" + quote("failed " + cause.replaceAll("\\p{Cc}", " "));
  }
}
