package dev.sutler.activities.temporal;

import dev.sutler.activities.run.RunQueue;
import dev.sutler.activities.session.Seats;
import dev.sutler.activities.session.Sessions;
import dev.sutler.activities.session.Site;
import dev.sutler.activities.store.Store;
import dev.sutler.schemas.Names;
import dev.sutler.workflows.Workflows;
import dev.sutler.workflows.api.InstanceActivities;
import dev.sutler.workflows.api.RunActivities;
import io.temporal.client.WorkflowClient;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerFactoryOptions;
import io.temporal.worker.WorkerOptions;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sutler's workflows and activities on one Temporal worker. */
public final class Engine implements AutoCloseable {

  /** Most activities only wait for a job, and so cost a thread and little else. */
  private static final int ACTIVITIES_AT_ONCE = 1000;

  private static final int WORKFLOW_THREADS = 4000;

  private final WorkflowClient temporal;
  private final Sessions sessions;
  private final Watch watch;
  private final RunActivities runs;
  private final InstanceActivities instances;
  private final @Nullable LeasedSeats leased;
  private final WorkerFactory common;

  private Engine(WorkflowClient temporal, Store store, Site site, @Nullable LeasedSeats leased) {
    Seats seats = leased == null ? Seats.ALONE : leased;
    this.temporal = temporal;
    this.leased = leased;
    this.sessions = new Sessions(store, site, seats);
    Ends ends = new Ends(store, sessions, temporal);
    this.watch = new Watch(store, temporal, ends, seats);
    this.runs = new RunAdapter(new RunQueue(store, site, seats), sessions, ends);
    this.instances = new InstanceAdapter(sessions);
    this.common = workersOf(Names.TASK_QUEUE);
  }

  /**
   * Starts taking work. The caller closes the service and the store afterwards.
   *
   * @param name how this worker is known among those that share the store
   */
  public static Engine start(
      WorkflowServiceStubs service, String namespace, Store store, Site site, String name) {
    WorkflowClient temporal =
        WorkflowClient.newInstance(service, Workflows.clientOptions(namespace));
    Engine engine =
        new Engine(
            temporal,
            store,
            site,
            store.isShared() ? new LeasedSeats(store, name, site.disk()) : null);
    if (engine.leased != null) {
      engine.leased.start(engine::workersOf, engine.sessions::dropAll);
    }
    engine.common.start();
    engine.watch.start();
    return engine;
  }

  /** Takes no more work, lets providers finish, and hands running steps back to Temporal. */
  @Override
  public void close() {
    watch.close();
    common.shutdown();
    Optional.ofNullable(leased).ifPresent(LeasedSeats::stopPolling);
    sessions.close();
    Optional.ofNullable(leased).ifPresent(LeasedSeats::close);
    common.awaitTermination(5, TimeUnit.SECONDS);
  }

  private WorkerFactory workersOf(String taskQueue) {
    WorkerFactory workers =
        WorkerFactory.newInstance(
            temporal,
            WorkerFactoryOptions.newBuilder().setMaxWorkflowThreadCount(WORKFLOW_THREADS).build());
    Worker worker = workers.newWorker(taskQueue, options());
    Workflows.registerOn(worker);
    worker.registerActivitiesImplementations(runs, instances);
    return workers;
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
