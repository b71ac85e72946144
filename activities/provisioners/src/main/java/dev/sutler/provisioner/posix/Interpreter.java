package dev.sutler.provisioner.posix;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The interpreters that can take a command from standard input instead of their last argument,
 * where every account on the machine could read it. Each is given a short program that reads the
 * command, puts /dev/null in the input's place, and runs the command as its own text.
 *
 * <p>The patterns are for the interpreter's words, each followed by a space.
 */
enum Interpreter {
  SHELL(
      "(ba|da|z|k|mk|a)?sh[\\d.]*",
      "(?=(.* )?-[a-zA-Z]*c[a-zA-Z]* )([-+][a-zA-Z]*[oO] \\w+ |[-+][a-zA-Z&&[^nr]]+ |--(?!restricted)[a-z-]* )+",
      """
      SUTLER_COMMAND=$(command -p cat || cat); case $SUTLER_COMMAND in "unset SUTLER_COMMAND;"*) ;; \
      *) echo "A start-up file of $0 read the command from its input." >&2; exit 1 ;; esac; \
      eval "${SUTLER_COMMAND%.}\"""") {
    /** The dot keeps the last newlines. The exit keeps a trap from running again for the eval. */
    @Override
    String input(String command) {
      String end = command.contains("trap") && command.contains("ERR") ? "\n\nexit." : ".";
      return "unset SUTLER_COMMAND; exec </dev/null; " + command + end;
    }
  },

  /** From 3.14 on, Python removes the indentation of a command. */
  PYTHON(
      "(python|pypy)[\\d.]*",
      "(-[WX] \\S+ |-[WX]\\S+ |-[bBdEIOPqsSuv]+ )*-[bBdEIOPqsSuv]*c ",
      """
      exec(compile((lambda os, sys: (lambda text, null: (os.dup2(null, 0), os.close(null), \
      __import__("textwrap").dedent(text.decode()) if sys.version_info >= (3, 14) else text)[2])\
      (b"".join(iter(lambda: os.read(0, 65536), b"")), os.open(os.devnull, os.O_RDWR)))\
      (__import__("os"), __import__("sys")), "<string>", "exec"))"""),

  PERL(
      "perl[\\d.]*",
      "(-I \\S+ |-[CIMm]\\S* |-[lwWX]+ )*-[lwWX]*[eE] ",
      """
      CORE::evalbytes(do { local $/; binmode STDIN; my $text = <STDIN>; close STDIN; \
      open STDIN, "<", "/dev/null"; "#line 1 -e\\n$text" }); die $@ if ref $@ || length $@"""),

  RUBY(
      "ruby[\\d.]*",
      "(-[CEIr] \\S+ |-[CEIKWr]\\S* |-[lUw]+ |--(en|dis)able\\S+ )*-[lUw]*e ",
      """
      eval(STDIN.binmode.read.force_encoding(__ENCODING__).tap { STDIN.reopen(File::NULL) }, \
      TOPLEVEL_BINDING, "-e")"""),

  /** What is no plain script goes to a second Node, which runs a module or words the mistake. */
  NODE(
      "node(js)?",
      "((-r|--require|--import|--input-type) \\S+ |--\\S+ )*(-e|-p|-pe|--eval|--print) ",
      """
      (() => {
        const again = (input) => void import("child_process").then((children) => {
          process.exitCode = children.spawnSync(process.execPath, process.execArgv.slice(0, -2),
            { input, stdio: [input === undefined ? 0 : "pipe", 1, 2] }).status ?? 1;
        });
        if (typeof require === "undefined") return again();
        const files = require("fs"), text = files.readFileSync(0, "utf8");
        files.closeSync(0);
        files.openSync("/dev/null", "r");
        try { new (require("vm").Script)(text); } catch { return again(text); }
        if (/\\bcrypt[o]\\b/.test(text)) Object.defineProperty(globalThis, "crypt" + "o",
          { value: require("crypt" + "o"), configurable: true, writable: true });
        return (0, eval)(text);
      })()"""),

  /** PowerShell cannot replace its input, which stays a pipe that has ended. */
  POWERSHELL(
      "pwsh(-preview|-lts)?|powershell",
      "(?i)(-(ex\\w*|ep|wd|wo\\w*|o\\w*) \\S+ |--?(no\\w+|l|login) )*--?c(o(m(m(a(nd?)?)?)?)?)? ",
      """
      . ([scriptblock]::Create([IO.StreamReader]::new([Console]::OpenStandardInput()).ReadToEnd() \
      + "`n`n" + 'if (-not $?) { exit 1 }'))""");

  /** Programs that start another with its arguments and its input unchanged. */
  private static final Pattern STARTERS =
      Pattern.compile(
          "((\\S*/)?("
              + String.join(
                  "|",
                  "env (-[uC] \\S+ |-i? |--(ignore-environment|unset=\\S+|chdir=\\S+)? |\\w\\S*=\\S* )*",
                  "(sudo|doas) (-[EHn]*[ug] \\S+ |-[EHn]+ |--(preserve-env\\S*|user=\\S+)? |\\w+=\\S* )*",
                  "timeout (-[ks] \\S+ |--\\S+ )*\\d\\S* ",
                  "nice (-n \\S+ |-n?\\d+ )?",
                  "stdbuf (-[ioe]\\S+ )+",
                  "(nohup|busybox) ")
              + "))*");

  private final Pattern words;
  private final String reader;

  Interpreter(String name, String options, String reader) {
    this.words = Pattern.compile("(\\S*/)?(" + name + ") " + options);
    this.reader = reader;
  }

  /** The last argument, which runs the {@link #input} in the command's place. */
  String reader() {
    return reader;
  }

  String input(String command) {
    return command;
  }

  /** Empty unless the argument after these words is sure to be the text of a program. */
  static Optional<Interpreter> of(List<String> interpreter) {
    // What follows env's -S is several words.
    String line =
        Pattern.compile("(?<=env )-S (\\S+)")
            .matcher(
                interpreter.stream()
                    .map(word -> word.replaceAll("\\s", "\0") + " ")
                    .collect(joining()))
            .replaceFirst(split -> Matcher.quoteReplacement(split.group(1).replace('\0', ' ')));
    Matcher starters = STARTERS.matcher(line);
    String rest = line.substring(starters.lookingAt() ? starters.end() : 0);
    return Arrays.stream(values()).filter(known -> known.words.matcher(rest).matches()).findFirst();
  }
}
