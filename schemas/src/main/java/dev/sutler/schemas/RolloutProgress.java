package dev.sutler.schemas;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;

/**
 * Where a rollout stands, in the answer to the {@code status} query.
 *
 * @param batch counted from 1: the batch at work, the one that a pause comes before, or the last
 *     one that ran
 * @param members the first hundred members of that batch, while it is at work
 * @param failed how many members have failed in the batches that have ended
 */
public record RolloutProgress(
    String name, State state, int batch, int batches, List<String> members, int failed) {

  public RolloutProgress {
    members = List.copyOf(members);
  }

  /** What a rollout is doing. */
  public enum State {
    RUNNING,
    PAUSED,
    AWAITING_APPROVAL,
    /** Every batch has run, with no more failures than {@code max_failures} allows. */
    COMPLETED,
    STOPPED;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
