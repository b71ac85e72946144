package dev.sutler.terraform.state;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The ways in which a step ends. */
public enum StepOutcome {
  SUCCEEDED,
  SKIPPED,
  FAILED,
  /** It failed, and {@code on_failure = continue} let the next step run. */
  CONTINUED,
  /** It is owed, and has never ended. */
  PENDING;

  /** Whether the instance went on past the step. */
  public boolean passed() {
    return this != FAILED && this != PENDING;
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
