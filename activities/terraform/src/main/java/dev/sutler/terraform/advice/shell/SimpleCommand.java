package dev.sutler.terraform.advice.shell;

import java.util.List;
import java.util.Set;

/**
 * One program with its arguments.
 *
 * @param words all as written, with assignments and prefixes such as {@code sudo}
 * @param call the program and its arguments; empty if there are only assignments or redirections
 * @param statement shared by the commands that {@code |}, {@code &&} and {@code ||} join
 * @param start its offset in the text
 */
public record SimpleCommand(
    List<String> words,
    List<String> call,
    List<Redirect> redirects,
    Set<Circumstance> circumstances,
    int statement,
    int start,
    int end) {
  /** An operator such as {@code >>}, and the word after it. */
  public record Redirect(String operator, String target) {}

  /** What surrounds a command. */
  public enum Circumstance {
    /** It runs only after some test. */
    GUARDED,
    /** Something else looks at its exit status. */
    TESTED,
    /** It is in a loop or in a function, which a loop may call. */
    REPEATED,
    BACKGROUND,
    /** It is inside a compound command or {@code sh -c}. */
    NESTED
  }

  public boolean is(Circumstance circumstance) {
    return circumstances.contains(circumstance);
  }

  /** The program's name without its folder, or "". */
  public String program() {
    return call.isEmpty() ? "" : CommandPrefixes.baseName(call.get(0));
  }

  public List<String> arguments() {
    return call.isEmpty() ? call : call.subList(1, call.size());
  }

  /** The arguments that do not start with a dash. */
  public List<String> operands() {
    return arguments().stream().filter(word -> !word.startsWith("-")).toList();
  }

  /** Whether it has an option, alone, in a cluster such as {@code -pv}, or by its long name. */
  public boolean hasOption(char letter, String longName) {
    return arguments().stream()
        .anyMatch(
            word ->
                word.equals(longName) || (word.matches("-[a-zA-Z].*") && word.indexOf(letter) > 0));
  }

  /** The targets of its redirections by any of these operators. */
  public List<String> targets(String... operators) {
    return redirects.stream()
        .filter(redirect -> List.of(operators).contains(redirect.operator()))
        .map(Redirect::target)
        .toList();
  }
}
