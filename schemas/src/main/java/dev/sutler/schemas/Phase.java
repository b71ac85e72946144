package dev.sutler.schemas;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Where a run is. */
public enum Phase {
  /** Waiting for the stack's earlier runs. */
  QUEUED,
  PLANNING,
  AWAITING_APPROVAL,
  APPLYING,
  ENDED;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
