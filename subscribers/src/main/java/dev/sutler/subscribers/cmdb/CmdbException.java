package dev.sutler.subscribers.cmdb;

import java.sql.SQLException;
import java.sql.SQLTransientException;

/** The CMDB's database cannot be used. The message is for the user, and holds no credentials. */
public final class CmdbException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  CmdbException(Exception failure) {
    super("The CMDB's database cannot be used: " + firstLine(deepest(failure)), failure);
  }

  CmdbException(String message) {
    super(message);
  }

  /** Whether the server is away, starting, stopping or full, so that waiting may help. */
  boolean isOutage() {
    return deepest(this) instanceof SQLException failure
        && (failure instanceof SQLTransientException
            || String.valueOf(failure.getSQLState()).matches("(08|53|57).*"));
  }

  /** The pool and Flyway wrap the driver's own words, which are the ones that help. */
  private static Throwable deepest(Throwable failure) {
    Throwable found = failure;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SQLException) {
        found = cause;
      }
    }
    return found;
  }

  static String firstLine(Throwable failure) {
    return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
  }
}
