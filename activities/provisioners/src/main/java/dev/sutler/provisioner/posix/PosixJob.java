package dev.sutler.provisioner.posix;

import static dev.sutler.provisioner.attempt.BadStepException.withoutNul;
import static dev.sutler.provisioner.protocol.ShellText.assign;
import static dev.sutler.provisioner.protocol.ShellText.quote;
import static dev.sutler.provisioner.protocol.ShellText.words;

import dev.sutler.base.file.Umask;
import dev.sutler.base.masking.Masker;
import dev.sutler.base.step.Step;
import dev.sutler.base.step.StepAction;
import dev.sutler.base.step.StepContent;
import dev.sutler.base.step.TerminalMode;
import dev.sutler.provisioner.attempt.BadStepException;
import dev.sutler.provisioner.attempt.WorkerDirectory;
import dev.sutler.provisioner.protocol.ShellText;
import dev.sutler.provisioner.protocol.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes the shell function {@code job} that the runner calls. It reaches the runner through a
 * pipe, so commands and environment values are on no command line and in no file.
 */
final class PosixJob {
  private static final Pattern SHELL_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  /** As in Terraform. It is set on a host that has no terminal to give, too, so that tput works. */
  private static final Map<String, String> TERM = Map.of("TERM", "xterm");

  private final StringBuilder functions = new StringBuilder();
  private final StringBuilder body = new StringBuilder();

  /** Variables whose names no shell can hold, which only {@code env} can pass on. */
  private final List<String> oddVariables = new ArrayList<>();

  private final Masker secrets;
  private int defined;

  private PosixJob(List<String> secrets) {
    this.secrets = new Masker().with(secrets);
  }

  /**
   * The job of a step; for an upload, that of its {@code unless}. A step that cannot run gets a job
   * that fails, so that an attempt which started before its script went missing is still found.
   */
  static String of(Step step, WorkerDirectory directory) {
    PosixJob job = new PosixJob(step.secrets());
    StepAction action = step.action();
    String unless = step.unless();
    try {
      if (action instanceof StepAction.LocalExec local) {
        job.local(local, unless, directory);
      } else if (action instanceof StepAction.RemoteExec remote) {
        job.remote(remote, step, directory);
      } else {
        job.prepare("", TERM, "");
        job.guard(unless, List.of());
        job.body.append(result(Verdict.SUCCESS) + "\n");
      }
      return job.functions + "job() {\n" + job.body + "}\n";
    } catch (BadStepException e) {
      return "job() { " + failure(e.reason()) + "; }\n";
    }
  }

  private void local(
      StepAction.LocalExec action, @Nullable String unless, WorkerDirectory directory)
      throws BadStepException {
    String given = action.workingDirectory() == null ? "" : action.workingDirectory();
    String folder = directory.folderOf(action);
    Map<String, String> environment = directory.environmentOf(action);
    String enter =
        given.isEmpty()
            ? "cd " + quote(directory.callersNameOfFolder())
            : "cd -P " + quote(withoutNul(folder, "working_dir"));
    List<String> interpreter = new ArrayList<>(action.interpreter());
    if (!interpreter.isEmpty() && action.environment().containsKey("PATH")) {
      // Terraform looks for it before the step's own PATH is in force.
      interpreter.set(0, directory.program(withoutNul(interpreter.get(0), "the interpreter")));
    }
    moveAssignments(interpreter, environment);
    String umask = Umask.in(directory.environment()).map(Umask::command).orElse("");
    prepare(umask + "\nunset PATH\n", environment, enter + "\n");
    body.append("[ -d %s ] && [ -x %<s ] || ".formatted(quote(folder)))
        .append("{ " + failure("the working directory " + folder + " is missing or closed"))
        .append("; return; }\n");
    // As in Terraform, the step lasts until its background children have closed its output.
    functions.append("mode=awaiting\n");
    guard(unless, interpreter);
    body.append("perform " + command(action.command(), interpreter) + "\n");
  }

  /** Sets the variables of {@code env NAME=VALUE PROGRAM} beforehand, if one holds a secret. */
  private void moveAssignments(List<String> interpreter, Map<String, String> environment) {
    if (interpreter.isEmpty() || !interpreter.get(0).matches("(.*/)?env")) {
      return;
    }
    List<String> assignments =
        interpreter.stream().skip(1).takeWhile(word -> word.matches("(?s)\\w[^=]*=.*")).toList();
    if (assignments.stream().anyMatch(this::holdsSecret)) {
      interpreter.subList(1, 1 + assignments.size()).clear();
      interpreter.set(0, "/usr/bin/env");
      assignments.stream()
          .map(word -> word.split("=", 2))
          .forEach(pair -> environment.put(pair[0], pair[1]));
    }
  }

  private boolean holdsSecret(String text) {
    return !secrets.mask(text).equals(text);
  }

  private void remote(StepAction.RemoteExec action, Step step, WorkerDirectory directory)
      throws BadStepException {
    Map<String, String> environment = new TreeMap<>(action.environment());
    if (action.terminal() != TerminalMode.NONE) {
      TERM.forEach(environment::putIfAbsent);
    }
    prepare("", environment, "");
    guard(step.unless(), List.of());
    body.append(result(Verdict.SUCCESS) + "\n");
    for (StepContent content : action.scripts()) {
      RemoteScript script = new RemoteScript(directory.readScript(content));
      body.append(
          "script %s %s %s %s %s || return\n"
              .formatted(
                  define(ShellText.print(script.bytes())),
                  define(exec(script.interpreter()) + " \"$1\""),
                  quote(script.mode(text -> action.sudo() != null || holdsSecret(text))),
                  script.isBinary() ? "-x" : "-e",
                  scriptPaths(action)));
    }
  }

  /** Terraform's place comes first. The others serve where /tmp is closed, full or noexec. */
  private String scriptPaths(StepAction.RemoteExec action) throws BadStepException {
    String pattern = action.connection().scriptPath();
    String number = Integer.toString(ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE));
    if (pattern == null || pattern.isEmpty()) {
      return "/tmp/terraform_%1$s.sh \"$at.%1$s.sh\" \"$HOME/.terraform_%1$s.sh\""
          .formatted(number);
    }
    String path = ShellText.hostPath(withoutNul(pattern, "script_path").replace("%RAND%", number));
    // The path was chosen for the user who logs in, and may be closed to any other but root.
    boolean mayBeClosed = action.sudo() != null && !action.sudo().equals("root");
    return mayBeClosed ? path + " \"$at." + number + ".sh\"" : path;
  }

  /** Defines what each command's own subshell does first, where it cannot disturb the runner. */
  private void prepare(String before, Map<String, String> environment, String after)
      throws BadStepException {
    functions.append("prepare() {\n").append(before).append("{ :\n");
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      String name = variable.getKey();
      if (name.isEmpty() || name.contains("=")) {
        throw new BadStepException(quote(name) + " cannot be the name of an environment variable");
      }
      String pair = withoutNul(name + "=" + variable.getValue(), "the environment's " + name);
      if (SHELL_NAME.matcher(name).matches()) {
        // "command" keeps a name that this shell holds read-only from being fatal.
        functions.append("command export ").append(quote(pair)).append('\n');
      } else {
        oddVariables.add(pair);
      }
    }
    functions.append("} 2>/dev/null\n");
    functions.append(after.isEmpty() ? "" : after.strip() + " || exit\n").append("}\n");
  }

  private void guard(@Nullable String unless, List<String> interpreter) throws BadStepException {
    if (unless != null) {
      body.append("guard " + command(unless, interpreter) + " && return\n");
    }
  }

  /**
   * An interpreter that the user names gets the command as its last argument, unless that would
   * show a secret and there is another way.
   */
  private String command(String command, List<String> interpreter) throws BadStepException {
    String text = quote(withoutNul(command, "the command"));
    Optional<Interpreter> known =
        Interpreter.of(interpreter).filter(unused -> holdsSecret(command));
    if (known.isPresent()) {
      return define(
          "printf %%s %s 2>/dev/null | {\n%s %s\n}"
              .formatted(
                  quote(known.get().input(command)),
                  exec(interpreter),
                  quote(known.get().reader())));
    }
    if (!interpreter.isEmpty()) {
      return define(exec(interpreter) + " " + text);
    }
    return define(
        "prepare\nexport SUTLER_COMMAND="
            + text
            + "\nexec /bin/sh -c 'eval \"unset SUTLER_COMMAND; $SUTLER_COMMAND\"'");
  }

  private String exec(List<String> program) throws BadStepException {
    String line = withoutNul(words(program), "the interpreter");
    return "prepare\n" + (oddVariables.isEmpty() ? "exec " : execWithOddVariables() + " ") + line;
  }

  /** With -S, env takes each from a variable of another name. BusyBox's and old ones have no -S. */
  private String execWithOddVariables() {
    StringBuilder exports = new StringBuilder();
    StringBuilder removals = new StringBuilder();
    StringBuilder references = new StringBuilder();
    for (int i = 0; i < oddVariables.size(); i++) {
      String name = "SUTLER_VARIABLE_" + i;
      exports.append("export ").append(assign(name, oddVariables.get(i)));
      removals.append("-u ").append(name).append(' ');
      references.append(" ${").append(name).append('}');
    }
    return define(
        """
        /usr/bin/env -S -i >/dev/null 2>&1 || exec /usr/bin/env -- %s "$@"
        %sexec /usr/bin/env -S '%s--%s' "$@\""""
            .formatted(words(oddVariables), exports, removals, references));
  }

  private String define(String commands) {
    String name = "part" + ++defined;
    functions.append(name).append("() {\n").append(commands).append("\n}\n");
    return name;
  }

  private static String failure(String cause) {
    return result(new Verdict.Failed(cause));
  }

  private static String result(Verdict verdict) {
    return "result=" + quote(verdict.text());
  }
}
