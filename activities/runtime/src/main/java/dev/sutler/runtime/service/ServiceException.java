package dev.sutler.runtime.service;

import dev.sutler.language.diagnostic.Diagnostic;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A service could not do what was asked. Its diagnostics are for the user. */
public final class ServiceException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Whose fault it is, and so what the caller can do. */
  public enum Reason {
    /** The request is wrong, and would be refused again. */
    REFUSED,
    /** The token is missing, unknown, revoked or expired. */
    UNAUTHENTICATED,
    /** The caller lacks the role, the stack or a permit. */
    FORBIDDEN,
    /** What is named does not exist, or is not the caller's to know of. */
    NOT_FOUND,
    /** The request does not fit how things stand, as when an id is taken or a run is open. */
    CONFLICT,
    /** The store or Temporal is away. The same call may succeed later. */
    UNAVAILABLE,
    /** The store or Temporal cannot be used until somebody mends it or its settings. */
    FAILED;

    /** Whether the fault is the request's, and not the servers'. */
    public boolean isRefusal() {
      return this != UNAVAILABLE && this != FAILED;
    }
  }

  private final Reason reason;
  private final transient List<Diagnostic> diagnostics;

  /** The message's first line is the summary of the one diagnostic, and the rest is its detail. */
  public ServiceException(Reason reason, String message, @Nullable Throwable cause) {
    super(message, cause);
    String[] lines = message.split("\n", 2);
    String code = reason.name().toLowerCase(Locale.ROOT);
    this.reason = reason;
    this.diagnostics =
        List.of(Diagnostic.error(code, lines[0], lines.length > 1 ? lines[1].strip() : "", null));
  }

  public ServiceException(
      Reason reason, String message, List<Diagnostic> diagnostics, @Nullable Throwable cause) {
    super(message, cause);
    this.reason = reason;
    this.diagnostics = List.copyOf(diagnostics);
  }

  public static ServiceException forbidden(String message) {
    return new ServiceException(Reason.FORBIDDEN, message, null);
  }

  public static ServiceException notFound(String message) {
    return new ServiceException(Reason.NOT_FOUND, message, null);
  }

  public static ServiceException conflict(String message) {
    return new ServiceException(Reason.CONFLICT, message, null);
  }

  public static ServiceException refused(String message) {
    return new ServiceException(Reason.REFUSED, message, null);
  }

  public Reason reason() {
    return reason;
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
