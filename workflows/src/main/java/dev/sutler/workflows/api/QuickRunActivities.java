package dev.sutler.workflows.api;

import dev.sutler.schemas.RunStatus;
import io.temporal.activity.ActivityInterface;
import org.jspecify.annotations.Nullable;

/**
 * Local activities that start the work of their namesakes, and wait a moment for it. Null means
 * that it goes on, or is another worker's: the namesake then joins it.
 */
@ActivityInterface
public interface QuickRunActivities {

  /** Begins {@link RunActivities#plan}. */
  @Nullable PlanOutline tryPlan(String runId);

  /** Begins {@link InstanceActivities#advance}. */
  @Nullable SliceProgress tryAdvance(InstanceSlice slice);

  /** Begins {@link RunActivities#finish}. */
  @Nullable RunEnd tryFinish(String runId, RunStatus status, @Nullable String error);
}
