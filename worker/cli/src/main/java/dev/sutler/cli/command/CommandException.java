package dev.sutler.cli.command;

/** A command cannot go on. The message gives the cause and the remedy, and the status is 1. */
public final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CommandException(String message) {
    super(message);
  }

  public CommandException(String message, Throwable cause) {
    super(message, cause);
  }
}
