package dev.sutler.workflows;

import dev.sutler.workflows.api.InstanceCounts;
import dev.sutler.workflows.api.InstanceSlice;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

/** Takes a slice of one resource block's instances through their steps, side by side. */
@WorkflowInterface
public interface ResourceLifecycle {

  /**
   * Ends when every instance has succeeded or failed. One's failure does not touch the others, but
   * then fails this workflow, with the counts as the failure's details.
   */
  @WorkflowMethod
  InstanceCounts run(InstanceSlice slice);
}
