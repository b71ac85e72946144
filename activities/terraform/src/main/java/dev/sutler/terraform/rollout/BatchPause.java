package dev.sutler.terraform.rollout;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Duration;

/** What a rollout waits for between two batches. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "for")
@JsonSubTypes({
  @JsonSubTypes.Type(value = BatchPause.None.class, name = "nothing"),
  @JsonSubTypes.Type(value = BatchPause.Timed.class, name = "time"),
  @JsonSubTypes.Type(value = BatchPause.Approval.class, name = "approval")
})
public sealed interface BatchPause {
  /** The next batch begins at once. */
  record None() implements BatchPause {}

  /** The next batch begins after this long. */
  record Timed(long millis) implements BatchPause {
    public Duration duration() {
      return Duration.ofMillis(millis);
    }
  }

  /** The next batch begins when somebody has approved it. */
  record Approval() implements BatchPause {}
}
