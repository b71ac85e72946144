package dev.sutler.runtime.lifecycle;

import dev.sutler.terraform.plan.Operation;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/** Words for the progress of instances. */
final class ProgressText {

  private ProgressText() {}

  static String beginning(Operation.Kind kind) {
    return switch (kind) {
      case CREATE -> "Creating...";
      case RERUN -> "Recording the update...";
      case UPDATE -> "Updating...";
      case REPAIR -> "Repairing...";
      case CHECK -> "Checking its conditions...";
      case READ -> "Reading...";
      case DISCARD -> "Dropping what it read.";
      case DESTROY -> "Destroying...";
    };
  }

  /** The clause with a full stop, unless it ends a sentence already. */
  static String sentence(String clause) {
    return clause.endsWith(".") || clause.endsWith("?") ? clause : clause + ".";
  }

  /** Such as " after 1m5s". */
  static String since(Instant began) {
    return " after "
        + duration(Duration.ofSeconds(Duration.between(began, Instant.now()).toSeconds()));
  }

  /** As a configuration would write it. */
  static String duration(Duration duration) {
    return duration.toMillis() > 0 && duration.toSeconds() == 0
        ? duration.toMillis() + "ms"
        : duration.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
  }
}
