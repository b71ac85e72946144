package dev.sutler.workflows.api;

import io.temporal.activity.ActivityInterface;
import java.util.List;

/**
 * The activities of single instances. Each records its outcome in the store, and a repeat gives
 * that outcome again. The last of an instance's activities also leaves it ready or tainted.
 */
@ActivityInterface
public interface InstanceActivities {

  /** The type of the failure of an attempt. Its details are a {@link RetryDecision}. */
  String STEP_FAILED = "StepFailed";

  /**
   * The instances of a slice, with their steps, less those that needed what has failed. Only reads.
   */
  List<InstanceWork> describe(InstanceSlice slice);

  /** Has the provider create, update or destroy each instance of a slice that has no steps. */
  InstanceCounts changeAll(InstanceSlice slice);

  /**
   * Does {@link #changeAll} for as many of the group's slices as it can within a moment. That
   * activity joins any that it leaves at work.
   */
  SliceGroup.Result changeGroup(SliceGroup group);

  /**
   * Takes a slice's instances through their creates, steps and destroys, for as long as each of
   * those succeeds within a moment. Returns when all have ended, or as soon as one needs the
   * workflow: something lasts or has failed, or a host is not ready. The activities below then join
   * what that instance is doing, and the others go on meanwhile.
   *
   * <p>A call lets work begin for only a few seconds, and returns early to be repeated. So nothing
   * goes on beginning while Temporal is away, or once the workflow has stopped asking.
   *
   * @param taken the operations of the instances that earlier calls have handed over
   * @param finished those that the last call has reported as finished
   */
  SliceProgress advance(InstanceSlice slice, List<Integer> taken, List<Integer> finished);

  /** Has the provider make the instance. The create is written down before it is tried. */
  void create(OperationRef operation);

  /** Has the provider change the instance in place. */
  void update(OperationRef operation);

  /** Has the provider destroy the instance. */
  void destroy(OperationRef operation);

  /**
   * Runs one attempt, at most once: a repeat attaches to it. Returns without using up the attempt
   * if the host cannot be reached yet, and fails once the connection's timeout is over. An
   * instance's first attempt also makes it, if its way is {@link InstanceWork.Kind#PROVISION}.
   */
  AttemptResult attempt(AttemptRef attempt);

  /**
   * Tries the host once, and fails in a way that Temporal retries until the host answers or the
   * connection's timeout is over. Those retries add nothing to the history.
   */
  void awaitHost(AttemptRef attempt);

  /**
   * Stands in for {@link #attempt} at a {@code wait} step, and never waits itself. The first call
   * sets the deadline, and has the calling workflow told of a report through {@link
   * ReportListener}. Any call ends the attempt if the host has reported or the deadline has passed.
   */
  SignalCheck checkSignal(AttemptRef attempt);
}
