package dev.sutler.workflows;

import dev.sutler.schemas.RolloutProgress;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a rollout has come, as a part of {@link WalkProgress}.
 *
 * @param pausedUntil when the pause before its batch ends, if there is one
 * @param begun how far its batch has come, if that was too large for one history
 */
public record RolloutPosition(
    RolloutProgress progress, @Nullable Instant pausedUntil, @Nullable Begun begun) {

  /** For the stages of a batch, what {@link WalkProgress} says of a plan's. */
  public record Begun(List<Integer> started, List<Integer> failed) {
    public Begun {
      started = List.copyOf(started);
      failed = List.copyOf(failed);
    }
  }
}
