package dev.sutler.schemas;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a run ended. */
public enum RunStatus {
  SUCCEEDED,
  /** The plan was refused, or nobody answered in time. Nothing changed. */
  REJECTED,
  FAILED,
  CANCELLED,
  /** The workflow was ended from outside, and a worker cleared up after it. */
  TERMINATED;

  /** Whether the run's workflow completes, as opposed to failing. */
  public boolean completed() {
    return this == SUCCEEDED || this == REJECTED;
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
