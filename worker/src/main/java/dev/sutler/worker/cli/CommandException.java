package dev.sutler.worker.cli;

/** A command cannot go on. The message gives the cause and the remedy, and the status is 1. */
final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  CommandException(String message) {
    super(message);
  }

  CommandException(String message, Throwable cause) {
    super(message, cause);
  }
}
