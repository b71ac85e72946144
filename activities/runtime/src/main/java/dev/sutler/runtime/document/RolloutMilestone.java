package dev.sutler.runtime.document;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a log entry means for a rollout, as a {@link Milestone} does for an instance.
 *
 * @param batch counted from 1. For a pause, it is the batch that comes after it.
 * @param members the first hundred members of that batch
 * @param failed how many of the rollout's members have failed so far
 * @param until when a pause ends; null for one that waits for approval
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RolloutMilestone(
    What what,
    String name,
    int batch,
    int batches,
    List<String> members,
    int failed,
    @Nullable Instant until) {

  public RolloutMilestone {
    members = List.copyOf(members);
  }

  /** What has happened. */
  public enum What {
    BATCH_STARTED,
    BATCH_COMPLETED,
    PAUSED,
    /** No further batch will run. */
    STOPPED
  }
}
