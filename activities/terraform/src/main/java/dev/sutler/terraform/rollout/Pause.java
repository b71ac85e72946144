package dev.sutler.terraform.rollout;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Duration;

/** What a rollout waits for between two batches. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "for")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Pause.None.class, name = "nothing"),
  @JsonSubTypes.Type(value = Pause.Timed.class, name = "time"),
  @JsonSubTypes.Type(value = Pause.Approval.class, name = "approval")
})
public sealed interface Pause {
  /** The next batch begins at once. */
  record None() implements Pause {}

  /** The next batch begins after this long. */
  record Timed(long millis) implements Pause {
    public Duration duration() {
      return Duration.ofMillis(millis);
    }
  }

  /** The next batch begins when somebody has approved it. */
  record Approval() implements Pause {}
}
