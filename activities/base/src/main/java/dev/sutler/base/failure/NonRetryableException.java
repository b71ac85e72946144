package dev.sutler.base.failure;

/** Something cannot be done, and trying again would not help. The message is for the user. */
public final class NonRetryableException extends RuntimeException {

  private static final long serialVersionUID = 1L;

  public NonRetryableException(String message) {
    super(message);
  }

  public NonRetryableException(String message, Throwable cause) {
    super(message, cause);
  }
}
