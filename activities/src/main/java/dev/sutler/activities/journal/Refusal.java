package dev.sutler.activities.journal;

/** Something cannot be done, and trying again would not help. The message is for the user. */
public final class Refusal extends RuntimeException {

  private static final long serialVersionUID = 1L;

  public Refusal(String message) {
    super(message);
  }

  public Refusal(String message, Throwable cause) {
    super(message, cause);
  }
}
