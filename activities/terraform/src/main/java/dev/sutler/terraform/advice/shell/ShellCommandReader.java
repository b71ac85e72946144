package dev.sutler.terraform.advice.shell;

import dev.sutler.terraform.advice.shell.SimpleCommand.Circumstance;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Gathers words into commands, and follows the lists and compound commands around them. */
final class ShellCommandReader {
  private static final int DEEPEST = 32;
  private static final Set<String> TESTS =
      Set.of("test", "[", "[[", "grep", "id", "getent", "command", "which", "type");

  /** An open compound command, or the whole text. */
  private static final class Level {
    final String closer;
    final Set<Circumstance> inside;

    /** The index of the first command of the list that is being read. */
    int listStart;

    boolean listGuarded;
    boolean inCondition;

    Level(String closer, Set<Circumstance> inside, int first) {
      this.closer = closer;
      this.inside = inside;
      this.listStart = first;
    }
  }

  private final Deque<Level> outer = new ArrayDeque<>();
  private final List<SimpleCommand> commands = new ArrayList<>();
  private final List<String> words = new ArrayList<>();
  private final List<SimpleCommand.Redirect> redirects = new ArrayList<>();
  private final int depth;
  private Level level = new Level("", EnumSet.noneOf(Circumstance.class), 0);
  private int start;
  private int end;
  private int statement;
  private boolean continued;
  private boolean negated;
  private boolean definesFunction;
  private boolean understood = true;

  private ShellCommandReader(int depth) {
    this.depth = depth;
  }

  static Optional<List<SimpleCommand>> read(ShellTokenizer tokenizer, int depth) {
    ShellCommandReader reader = new ShellCommandReader(depth);
    List<ShellToken> tokens = tokenizer.tokens();
    int at = 0;
    while (at < tokens.size() && reader.understood) {
      at += reader.accept(tokens.get(at), tokens.get(Math.min(at + 1, tokens.size() - 1)));
    }
    reader.endCommand();
    return tokenizer.isWhole() && reader.understood && reader.outer.isEmpty()
        ? Optional.of(reader.commands)
        : Optional.empty();
  }

  /** Returns how many of the two it has used. */
  private int accept(ShellToken token, ShellToken next) {
    if (token.is("(") && next.is(")")) {
      words.clear();
      definesFunction = true;
      return 2;
    }
    boolean inBrackets = words.contains("[[") && !words.contains("]]");
    if (token.kind() == ShellToken.Kind.OPERATOR && !inBrackets) {
      operator(token.text());
      return 1;
    }
    continued = false;
    if (words.isEmpty() && redirects.isEmpty()) {
      if (token.plain() && token.text().equals("function")) {
        definesFunction = true;
        return 2;
      }
      if (token.plain() && keyword(token.text())) {
        return 1;
      }
      start = token.start();
    }
    if (token.kind() == ShellToken.Kind.REDIRECT) {
      understood &= next.kind() == ShellToken.Kind.WORD;
      redirects.add(new SimpleCommand.Redirect(token.text(), next.text()));
      end = next.end();
      return 2;
    }
    words.add(token.text());
    end = token.end();
    return 1;
  }

  private boolean keyword(String word) {
    switch (word) {
      case "if" -> open("fi", true, Circumstance.GUARDED);
      case "while", "until" -> open("done", true, Circumstance.GUARDED, Circumstance.REPEATED);
      case "for" -> {
        open("done", true, Circumstance.REPEATED);
        return false;
      }
      case "case" -> {
        open("esac", false, Circumstance.GUARDED);
        return false;
      }
      case "{" -> open("}", false);
      case "elif" -> level.inCondition = true;
      case "then", "else", "do" -> level.inCondition = false;
      case "fi", "done", "esac", "}" -> close(word);
      case "!" -> negated = true;
      default -> {
        return false;
      }
    }
    return true;
  }

  private void operator(String operator) {
    boolean pattern = level.closer.equals("esac") && operator.equals(")");
    if (pattern) {
      words.clear();
      return;
    }
    endCommand();
    switch (operator) {
      case "(" -> open(")", false);
      case ")" -> close(")");
      case "|", "|&" -> continued = true;
      case "||" -> {
        markList(Circumstance.TESTED);
        level.listGuarded = true;
        continued = true;
      }
      case "&&" -> {
        if (negated
            || (!commands.isEmpty()
                && TESTS.contains(commands.get(commands.size() - 1).program()))) {
          markList(Circumstance.TESTED);
          level.listGuarded = true;
        }
        continued = true;
      }
      case "&" -> {
        markList(Circumstance.BACKGROUND);
        endList();
      }
      default -> {
        if (!continued) {
          endList();
        }
      }
    }
  }

  private void open(String closer, boolean condition, Circumstance... more) {
    Set<Circumstance> inside = circumstances();
    inside.add(Circumstance.NESTED);
    inside.addAll(List.of(more));
    if (definesFunction) {
      inside.addAll(List.of(Circumstance.GUARDED, Circumstance.REPEATED));
      definesFunction = false;
    }
    outer.push(level);
    level = new Level(closer, inside, commands.size());
    level.inCondition = condition;
    understood &= outer.size() <= DEEPEST;
  }

  private void close(String closer) {
    if (level.closer.equals(closer)) {
      level = outer.pop();
    } else {
      understood = false;
    }
  }

  private void endList() {
    level.listStart = commands.size();
    level.listGuarded = false;
    negated = false;
    statement += outer.isEmpty() ? 1 : 0;
  }

  private void markList(Circumstance circumstance) {
    commands
        .subList(level.listStart, commands.size())
        .forEach(command -> command.circumstances().add(circumstance));
  }

  private Set<Circumstance> circumstances() {
    Set<Circumstance> found = EnumSet.copyOf(level.inside);
    if (level.listGuarded) {
      found.add(Circumstance.GUARDED);
    }
    if (level.inCondition || negated) {
      found.add(Circumstance.TESTED);
    }
    return found;
  }

  private void endCommand() {
    if (words.isEmpty() && redirects.isEmpty()) {
      return;
    }
    SimpleCommand command =
        new SimpleCommand(
            List.copyOf(words),
            CommandPrefixes.strip(words),
            List.copyOf(redirects),
            circumstances(),
            statement,
            start,
            end);
    commands.add(command);
    words.clear();
    redirects.clear();
    if (ShellScript.isShell(command.call())
        && command.hasOption('c', "-c")
        && !command.operands().isEmpty()
        && depth < 2) {
      read(new ShellTokenizer(command.operands().get(0)), depth + 1)
          .orElse(List.of())
          .forEach(inner -> addInside(command, inner));
    }
  }

  private void addInside(SimpleCommand shell, SimpleCommand inner) {
    Set<Circumstance> all = EnumSet.of(Circumstance.NESTED);
    all.addAll(shell.circumstances());
    all.addAll(inner.circumstances());
    commands.add(
        new SimpleCommand(
            inner.words(), inner.call(), inner.redirects(), all, statement, start, end));
  }
}
