package dev.sutler.activities.temporal;

import dev.sutler.activities.run.RunQueue;
import dev.sutler.activities.session.Sessions;
import dev.sutler.activities.session.Site;
import dev.sutler.activities.store.Store;
import dev.sutler.workflows.Workflows;
import io.temporal.client.WorkflowClient;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerFactoryOptions;
import io.temporal.worker.WorkerOptions;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Sutler's workflows and activities on one Temporal worker. */
public final class Engine implements AutoCloseable {

  /** Most activities only wait for a job, and so cost a thread and little else. */
  private static final int ACTIVITIES_AT_ONCE = 1000;

  private static final int WORKFLOW_THREADS = 4000;

  private final WorkerFactory workers;
  private final Sessions sessions;
  private final Watch watch;

  private Engine(WorkerFactory workers, Sessions sessions, Watch watch) {
    this.workers = workers;
    this.sessions = sessions;
    this.watch = watch;
  }

  /**
   * Starts taking work from the task queue. The caller closes the service and the store afterwards.
   */
  public static Engine start(
      WorkflowServiceStubs service, String namespace, Store store, Site site) {
    WorkflowClient temporal =
        WorkflowClient.newInstance(service, Workflows.clientOptions(namespace));
    WorkerFactory workers =
        WorkerFactory.newInstance(
            temporal,
            WorkerFactoryOptions.newBuilder().setMaxWorkflowThreadCount(WORKFLOW_THREADS).build());
    Sessions sessions = new Sessions(store, site);
    Ends ends = new Ends(store, sessions, temporal);
    Worker worker = workers.newWorker(site.taskQueue(), options());
    Workflows.registerOn(worker);
    worker.registerActivitiesImplementations(
        new RunAdapter(new RunQueue(store, site), sessions, site.sources(), ends),
        new InstanceAdapter(sessions));
    workers.start();
    Watch watch = new Watch(store, temporal, ends);
    watch.start();
    return new Engine(workers, sessions, watch);
  }

  /** Takes no more work, lets providers finish, and hands running steps back to Temporal. */
  @Override
  public void close() {
    watch.close();
    workers.shutdown();
    sessions.close();
    workers.awaitTermination(5, TimeUnit.SECONDS);
  }

  private static WorkerOptions options() {
    return WorkerOptions.newBuilder()
        .setMaxConcurrentActivityExecutionSize(ACTIVITIES_AT_ONCE)
        .setMaxHeartbeatThrottleInterval(Duration.ofSeconds(2))
        // The default of one second takes a busy machine for a deadlocked workflow.
        .setDefaultDeadlockDetectionTimeout(Duration.ofSeconds(10).toMillis())
        .setStickyQueueScheduleToStartTimeout(Duration.ofSeconds(2))
        .build();
  }
}
