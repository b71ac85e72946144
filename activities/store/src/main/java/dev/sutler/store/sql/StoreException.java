package dev.sutler.store.sql;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The store cannot be used. The message is for the user. */
public sealed class StoreException extends RuntimeException {

  private static final long serialVersionUID = 1L;

  public StoreException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** The database is away, busy or full. The same call may well succeed later. */
  public static final class Unavailable extends StoreException {
    private static final long serialVersionUID = 1L;

    Unavailable(Throwable cause) {
      super("The store is not available: " + cause.getMessage(), cause);
    }

    /** The key may be on its way to this process's file, and no run should fail for that. */
    Unavailable(WrongKey cause) {
      super(requireNonNull(cause.getMessage()), cause);
    }
  }

  /** The key file lacks the key that something was sealed with. */
  public static final class WrongKey extends StoreException {

    private static final long serialVersionUID = 1L;

    WrongKey(String message, @Nullable Throwable cause) {
      super(message, cause);
    }
  }
}
