package dev.sutler.base.file;

import java.util.Map;
import java.util.Optional;

/**
 * The umask of the shell that started a command. Java can neither read nor set one, so the launcher
 * puts it in the environment, with which it reaches the worker and is stored for the run.
 */
public record Umask(int bits) {

  /** Set by the launcher. No step or provider sees it. */
  public static final String VARIABLE = "SUTLER_USER_UMASK";

  /** Empty if no caller has passed this environment, so that the process's own umask holds. */
  public static Optional<Umask> in(Map<String, String> environment) {
    return Optional.ofNullable(environment.get(VARIABLE))
        .filter(text -> text.matches("0?[0-7]{3}"))
        .map(text -> new Umask(Integer.parseInt(text, 8)));
  }

  /** The same, but empty too if it is this process's own, which what it makes has anyway. */
  public static Optional<Umask> foreignIn(Map<String, String> environment) {
    return in(environment).filter(umask -> !in(System.getenv()).equals(Optional.of(umask)));
  }

  /** The shell command that sets it. */
  public String command() {
    return "umask %04o".formatted(bits);
  }
}
