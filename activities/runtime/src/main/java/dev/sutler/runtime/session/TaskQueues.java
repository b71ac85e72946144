package dev.sutler.runtime.session;

import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.table.Tables;
import dev.sutler.schemas.Names;

/**
 * The task queues that a worker serves besides the common one. A run stays on the queue on which it
 * began. When a worker dies another takes over its queue with the runs on it, so workflows know
 * nothing of failover.
 */
public interface TaskQueues {

  /** For the only worker of a store, which needs no queue of its own. */
  TaskQueues ALONE =
      new TaskQueues() {
        @Override
        public String forNewRuns() {
          return Names.TASK_QUEUE;
        }

        @Override
        public boolean holds(Tables tables, String taskQueue) {
          return true;
        }
      };

  /** The queue for the runs that begin on this worker. */
  String forNewRuns();

  /** Whether the store says that the queue's runs are this worker's. */
  boolean holds(Tables tables, String taskQueue);

  /** Whether this worker may act for the run. Anyone may for a run that has not begun. */
  default boolean mayTake(Tables tables, RunRecord run) {
    return run.taskQueue() == null || holds(tables, run.taskQueue());
  }
}
