package dev.sutler.activities.store;

import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.workflows.api.RunEnd;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A run, as the store knows it.
 *
 * @param executionId Temporal's id of its workflow's first execution
 * @param taskQueue where its work goes, once it has had its turn
 * @param planDigest names its plan, once it has one
 * @param decision who approved or rejected the plan
 * @param startedAt when it had its turn
 * @param end its outcome, once it has ended
 */
public record RunRecord(
    String id,
    RunKind kind,
    String executionId,
    RunRequest request,
    Phase phase,
    @Nullable String taskQueue,
    @Nullable String planDigest,
    @Nullable Decision decision,
    Instant queuedAt,
    @Nullable Instant startedAt,
    @Nullable Instant endedAt,
    @Nullable RunEnd end) {

  public String stack() {
    return request.stack();
  }
}
