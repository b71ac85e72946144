package dev.sutler.schemas;

import java.util.Locale;
import java.util.Optional;

/** Every kind of event, with the shape of its {@link Detail}. Later versions may add kinds. */
public enum EventType {
  RUN_STARTED(Detail.RunStarted.class),
  RUN_APPROVAL_REQUESTED(Detail.ApprovalRequested.class),
  RUN_COMPLETED(Detail.RunEnded.class),
  RUN_FAILED(Detail.RunEnded.class),
  /** The provider made it. */
  RESOURCE_CREATED(Detail.Resource.class),
  /** It is ready: all its steps, if any, are done. */
  RESOURCE_PROVISIONED(Detail.Resource.class),
  RESOURCE_TAINTED(Detail.Taint.class),
  /** Steps that had to run again failed or were interrupted. It is kept, and still owes them. */
  RESOURCE_OUTDATED(Detail.Outdated.class),
  RESOURCE_UPDATED(Detail.Resource.class),
  RESOURCE_UNTAINTED(Detail.Resource.class),
  /** A create was interrupted, and whether the object exists is not known. */
  RESOURCE_UNCONFIRMED(Detail.Resource.class),
  RESOURCE_MOVED(Detail.Resource.class),
  RESOURCE_IMPORTED(Detail.Resource.class),
  /** It left the state without being destroyed. */
  RESOURCE_FORGOTTEN(Detail.Resource.class),
  RESOURCE_DESTROYED(Detail.Resource.class),
  /** A check found that it is not as it was left. */
  RESOURCE_DRIFTED(Detail.Drifted.class),
  /** A later check no longer finds its drift, or an apply has mended it. */
  RESOURCE_DRIFT_RESOLVED(Detail.Drifted.class),
  STEP_STARTED(Detail.Step.class),
  STEP_RETRYING(Detail.Step.class),
  STEP_SUCCEEDED(Detail.Step.class),
  STEP_SKIPPED(Detail.Step.class),
  STEP_FAILED(Detail.Step.class),
  ROLLOUT_BATCH_STARTED(Detail.RolloutBatch.class),
  /** Each of its members has succeeded or failed. */
  ROLLOUT_BATCH_COMPLETED(Detail.RolloutBatch.class),
  /** The run's {@code sutler.run.failed} follows, and reports this too. */
  ROLLOUT_STOPPED(Detail.RolloutStopped.class),
  /** The workspace will soon be destroyed. */
  STACK_EXPIRING(Detail.Expiry.class),
  /** Its time is up, and a destroy follows. */
  STACK_EXPIRED(Detail.Expiry.class),
  /** That destroy failed or was rejected, and will be tried again. */
  STACK_EXPIRY_FAILED(Detail.Expiry.class),
  /** The stack has only the instances that were just announced under this event's run id. */
  STACK_RESTORED(Detail.StackRestored.class);

  private final Class<? extends Detail> detail;
  private final String type = "sutler." + name().toLowerCase(Locale.ROOT).replaceFirst("_", ".");

  EventType(Class<? extends Detail> detail) {
    this.detail = detail;
  }

  /** The type with this CloudEvents name; empty for one that this version does not know. */
  public static Optional<EventType> named(String name) {
    return EnumNames.find(values(), name);
  }

  Class<? extends Detail> detail() {
    return detail;
  }

  /** The CloudEvents {@code type}, such as {@code sutler.run.approval_requested}. */
  @Override
  public String toString() {
    return type;
  }
}
