package dev.sutler.terraform.state;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The ways in which a step ends. */
public enum StepOutcome {
  SUCCEEDED,
  SKIPPED,
  FAILED,
  /** It failed, and {@code on_failure = continue} let the next step run. */
  CONTINUED;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
