package dev.sutler.terraform.advice.shell;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What local commands take from around them, as far as their text and that of the scripts which
 * they run can tell: variables, scripts and other paths.
 */
public final class CommandNeeds {
  /** Stands in a command for text that is not known yet. */
  public static final String UNKNOWN = Character.toString(0xE001);

  private static final int DEEPEST = 8;

  /** Follows a shell's {@code -o}, and is neither its command nor its script. */
  private static final String OPTION_VALUE = "pipefail";

  private static final Pattern EXPANSION =
      Pattern.compile("\\\\.|\\$\\$|\\$(?:\\{[#!]?|\\(\\(\\s*+)?([A-Za-z_]\\w*+)", Pattern.DOTALL);
  private static final Pattern ASSIGNMENT = Pattern.compile("([A-Za-z_]\\w*+)=.*", Pattern.DOTALL);
  private static final Pattern HOME = Pattern.compile("^(~|\\$HOME|\\$\\{HOME})(?=/|$)");
  private static final Pattern OWN_FOLDER = Pattern.compile("^\\$\\(dirname \"?\\$0\"?\\)");
  private static final Pattern RUNS_A_FILE =
      Pattern.compile("python[\\d.]*|perl|ruby|node|php|pwsh|ansible-playbook");
  private static final Set<String> DECLARES =
      Set.of("", "export", "local", "readonly", "declare", "typeset");

  /** Their arguments are text, or paths on another machine. */
  private static final Set<String> OPENS_NO_PATH =
      Set.of("echo", "printf", "ssh", "ln", "kubectl", "docker");

  private final Path home;
  private final Function<Path, Optional<String>> texts;
  private final Set<String> variables = new HashSet<>();
  private final Map<String, Set<String>> setForProgram = new HashMap<>();
  private final Set<Path> scripts = new LinkedHashSet<>();
  private final Set<Path> paths = new LinkedHashSet<>();
  private final Set<ScriptCall> followed = new HashSet<>();

  private record ScriptCall(Path file, Set<String> set) {}

  /** One shell: what it has set, and where it is, if that is known. */
  private static final class ShellState {
    final Set<String> set;
    final int depth;
    @Nullable Path folder;
    @Nullable Path script;

    ShellState(Collection<String> set, @Nullable Path folder, int depth) {
      this.set = new HashSet<>(set);
      this.folder = folder;
      this.depth = depth;
    }
  }

  /** {@code texts} gives a script's text, and nothing for what is missing or no script. */
  public CommandNeeds(Path home, Function<Path, Optional<String>> texts) {
    this.home = home;
    this.texts = texts;
  }

  /**
   * Adds the needs of a program with its arguments.
   *
   * @param folder where it starts; null if that is not known
   * @param given the variables that are set for it
   */
  public void add(List<String> words, @Nullable Path folder, Set<String> given) {
    ShellState state = new ShellState(given, folder, 0);
    words.forEach(word -> ProgramVariables.lookedUpIn(word).forEach(name -> note(name, state)));
    call(
        new SimpleCommand(words, CommandPrefixes.strip(words), List.of(), Set.of(), 0, 0, 0),
        state);
  }

  /** Whether the variable is read before anything has set it. */
  public boolean reads(String variable) {
    return variables.contains(variable)
        || setForProgram.entrySet().stream()
            .anyMatch(
                program ->
                    !program.getValue().contains(variable)
                        && ProgramVariables.reads(program.getKey(), variable));
  }

  /** The files that are run, whether or not they exist yet. */
  public Set<Path> scripts() {
    return scripts;
  }

  /** The words that may be paths, as they are written, each from the folder that it is used in. */
  public Set<Path> paths() {
    return paths;
  }

  private void shell(String text, ShellState state) {
    ShellTokenizer tokenizer = new ShellTokenizer(text);
    Deque<MatchResult> expansions = new ArrayDeque<>();
    char[] live = text.toCharArray();
    tokenizer.inert().stream().forEach(offset -> live[offset] = ' ');
    String uncommented = new String(live);
    tokenizer.singleQuoted().stream().forEach(offset -> live[offset] = ' ');
    EXPANSION
        .matcher(new String(live))
        .results()
        .filter(found -> found.group(1) != null)
        .forEach(expansions::add);
    List<SimpleCommand> commands = ShellCommandReader.read(tokenizer, 0).orElse(List.of());
    int last = -1;
    Path outside = state.folder;
    boolean inSubshell = false;
    for (SimpleCommand command : commands) {
      // The commands of "sh -c" follow it under the same offset, and its call has read them.
      if (command.start() == last) {
        continue;
      }
      String between = text.substring(Math.max(last, 0), command.start()).stripTrailing();
      if (inSubshell && (!command.is(SimpleCommand.Circumstance.NESTED) || between.endsWith("("))) {
        state.folder = outside;
        inSubshell = false;
      }
      if (between.endsWith("(")) {
        outside = state.folder;
        inSubshell = true;
      }
      last = command.start();
      while (!expansions.isEmpty() && expansions.peek().start() < command.end()) {
        note(expansions.remove().group(1), state);
      }
      ProgramVariables.lookedUpIn(uncommented.substring(command.start(), command.end())).stream()
          .filter(name -> assigned(command).noneMatch(name::equals))
          .forEach(name -> note(name, state));
      call(command, state);
    }
    expansions.forEach(found -> note(found.group(1), state));
    if (commands.isEmpty() || text.contains("<<")) {
      ProgramVariables.lookedUpIn(text).forEach(name -> note(name, state));
    }
  }

  private void call(SimpleCommand command, ShellState state) {
    String program = command.program();
    List<String> operands = command.operands();
    if (state.depth > DEEPEST) {
      return;
    }
    substitutions(command, state);
    ShellState child = new ShellState(state.set, state.folder, state.depth + 1);
    assigned(command).forEach(child.set::add);
    boolean shell = ShellScript.isShell(command.call());
    if (shell && command.hasOption('c', "-c") && !operands.isEmpty()) {
      operands.stream()
          .filter(word -> !word.equals(OPTION_VALUE))
          .limit(1)
          .forEach(text -> shell(text, child));
      return;
    }
    command.redirects().stream()
        .filter(redirect -> !redirect.operator().startsWith("<<"))
        .forEach(redirect -> path(redirect.target(), state).ifPresent(paths::add));
    if (!OPENS_NO_PATH.contains(program)) {
      command.arguments().stream()
          .map(word -> word.replaceFirst("^--?[\\w-]+=", ""))
          .filter(word -> !word.contains(" ") && !word.matches("/.*/\\w?\\{.*"))
          .forEach(word -> path(word, state).ifPresent(paths::add));
    }
    if (ProgramVariables.isKnown(program)) {
      setForProgram.computeIfAbsent(program, first -> child.set).retainAll(Set.copyOf(child.set));
    }
    if (DECLARES.contains(program)) {
      assigned(command).forEach(state.set::add);
    } else if (program.equals("read") || program.equals("unset")) {
      state.set.addAll(operands);
    } else if (program.equals("for")) {
      operands.stream().limit(1).forEach(state.set::add);
    } else if (program.equals("printenv")) {
      operands.forEach(name -> note(name, child));
    } else if (Set.of("cd", "pushd", "popd").contains(program)) {
      state.folder = operands.stream().findFirst().flatMap(word -> path(word, state)).orElse(null);
    } else if (program.equals(".") || program.equals("source")) {
      operands.stream().limit(1).forEach(file -> script(file, state, true));
    } else if (shell || RUNS_A_FILE.matcher(program).matches()) {
      Stream.concat(operands.stream(), command.targets("<").stream())
          .filter(word -> !word.equals(OPTION_VALUE))
          .filter(word -> !program.equals("ansible-playbook") || word.matches(".*\\.ya?ml"))
          .limit(command.hasOption('c', "-c") ? 0 : 1)
          .forEach(file -> script(file, child, shell));
    } else if (command.call().get(0).contains("/")) {
      script(command.call().get(0), child, true);
    }
  }

  /** The commands inside {@code $(…)} and backquotes. */
  private void substitutions(SimpleCommand command, ShellState state) {
    for (String word : command.words()) {
      int open = word.indexOf("$(");
      int from = open >= 0 ? open + 2 : word.indexOf('`') + 1;
      int to = word.lastIndexOf(open >= 0 ? ')' : '`');
      if (from > 0 && to > from && !ShellScript.isShell(command.call())) {
        ShellState inner = new ShellState(state.set, state.folder, state.depth + 1);
        ShellCommandReader.read(new ShellTokenizer(word.substring(from, to)), 0)
            .orElse(List.of())
            .forEach(nested -> call(nested, inner));
      }
    }
  }

  private void script(String word, ShellState state, boolean forShell) {
    Path file = path(word, state).orElse(null);
    if (file == null || !followed.add(new ScriptCall(file, Set.copyOf(state.set)))) {
      return;
    }
    scripts.add(file);
    paths.add(file);
    String text = texts.apply(file).orElse("");
    if (forShell && (!text.startsWith("#!") || ShellScript.isShell(ShellScript.shebang(text)))) {
      state.script = state.script == null ? file : state.script;
      shell(text, state);
    } else {
      ProgramVariables.lookedUpIn(text).forEach(name -> note(name, state));
    }
  }

  private Optional<Path> path(String word, ShellState state) {
    String plain = word;
    Path from = state.folder;
    if (HOME.matcher(word).find()) {
      plain = HOME.matcher(word).replaceFirst(".");
      from = home;
    } else if (state.script != null && OWN_FOLDER.matcher(word).find()) {
      plain = OWN_FOLDER.matcher(word).replaceFirst(".");
      from = state.script.getParent();
    } else if (word.startsWith("/")) {
      from = home;
    }
    // The folder is enough to tell where a file whose name is not known will be.
    plain = plain.replaceFirst("/[^/]*[$`" + UNKNOWN + "][^/]*$", "/" + UNKNOWN);
    if (from == null || plain.matches("(?s)|.*[$`\n].*|" + UNKNOWN + ".*")) {
      return Optional.empty();
    }
    try {
      return Optional.of(from.resolve(plain.replace(UNKNOWN, "*")));
    } catch (InvalidPathException noPath) {
      return Optional.empty();
    }
  }

  private void note(String variable, ShellState state) {
    if (!state.set.contains(variable)) {
      variables.add(variable);
    }
  }

  private static Stream<String> assigned(SimpleCommand command) {
    int before = command.words().size() - command.call().size();
    return command.words().stream()
        .limit(DECLARES.contains(command.program()) ? Long.MAX_VALUE : before)
        .flatMap(word -> ASSIGNMENT.matcher(word).results().filter(found -> found.start() == 0))
        .map(found -> found.group(1));
  }
}
