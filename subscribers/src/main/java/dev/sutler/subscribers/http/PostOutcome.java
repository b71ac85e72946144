package dev.sutler.subscribers.http;

import java.time.Duration;

/** How one try ended. The description repeats neither the address nor the answer's text. */
record PostOutcome(Kind kind, String description, Duration retryAfter) {
  enum Kind {
    TAKEN,
    /** The message itself is at fault. */
    REFUSED,
    /** A 404 or a 403 may be a proxy's, while the receiver is deployed. */
    DOUBTFUL,
    /** Either an outage, or a message on which the receiver fails. */
    SERVER_ERROR,
    /** Says nothing of the message. */
    UNAVAILABLE
  }

  static PostOutcome unanswered(String cause) {
    return new PostOutcome(Kind.UNAVAILABLE, "no answer (" + cause + ")", Duration.ZERO);
  }

  static PostOutcome answered(int status, String detail, Duration retryAfter) {
    return new PostOutcome(
        kindOf(status), "the target answered HTTP " + status + detail, retryAfter);
  }

  private static Kind kindOf(int status) {
    return switch (status) {
      case 400, 413, 415, 422 -> Kind.REFUSED;
      case 407, 408, 425, 429 -> Kind.UNAVAILABLE;
      default -> status / 100 == 2 ? Kind.TAKEN : status >= 500 ? Kind.SERVER_ERROR : Kind.DOUBTFUL;
    };
  }
}
