package dev.sutler.schemas;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** When a run waits for a yes, from the most lenient to the strictest. */
public enum Approval {
  /** Never. The default for a destroy. */
  NEVER,
  /** When a tainted instance would be replaced. */
  TAINTED,
  /** When anything would be deleted or replaced. The default for an apply. */
  DESTRUCTIVE,
  /** When anything would change. */
  ALWAYS;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
