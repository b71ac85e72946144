package dev.sutler.cli.terminal;

import java.io.Console;
import java.util.Optional;

/** The terminal at which a person types, where a command's input is not a pipe or a file. */
public final class Tty {
  private final Console console;

  private Tty(Console console) {
    this.console = console;
  }

  /** Marks an input that another process passes on. */
  public interface Relayed {}

  /** Says that the command must start again in the user's own process. */
  public static final class OutOfReach extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private OutOfReach() {
      super(null, null, false, false);
    }
  }

  /**
   * The keyboard, if there is one. Ask before the command has printed or changed anything.
   *
   * @throws OutOfReach if there may be one, but in another process
   */
  @SuppressWarnings("SystemConsoleNull") // On Java 17 it is null without a terminal.
  public static Optional<Tty> of(Invocation invocation) {
    if (!invocation.isTerminal()) {
      return Optional.empty();
    }
    if (invocation.in() instanceof Relayed) {
      throw new OutOfReach();
    }
    return Optional.ofNullable(System.console()).map(Tty::new);
  }

  /** Asks for one line, which is not echoed. Empty if the input is closed. */
  public Optional<String> askSecret(String prompt) {
    return Optional.ofNullable(console.readPassword("%s", prompt)).map(String::new);
  }
}
