package dev.sutler.activities.temporal;

import dev.sutler.activities.session.Seats;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.Store;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunStatus;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.api.enums.v1.WorkflowExecutionStatus;
import io.temporal.api.errordetails.v1.NamespaceNotFoundFailure;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionRequest;
import io.temporal.client.WorkflowClient;
import io.temporal.serviceclient.StatusUtils;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Looks after the runs that cannot look after themselves. A workflow that is terminated, or times
 * out, runs no more code; this closes its run, so that nobody ever unlocks a stack by hand.
 */
final class Watch implements AutoCloseable {

  private static final Logger LOG = LoggerFactory.getLogger(Watch.class);
  private static final Duration PERIOD = Duration.ofSeconds(3);

  private final Store store;
  private final WorkflowClient temporal;
  private final Ends ends;
  private final Seats seats;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(round -> new Thread(round, "watch"));

  Watch(Store store, WorkflowClient temporal, Ends ends, Seats seats) {
    this.seats = seats;
    this.store = store;
    this.temporal = temporal;
    this.ends = ends;
  }

  void start() {
    var unused =
        timer.scheduleWithFixedDelay(this::round, 0, PERIOD.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }

  private void round() {
    try {
      Set<String> held = new HashSet<>();
      for (RunRecord run : store.read(tables -> tables.runs().open())) {
        boolean head = run.kind() != RunKind.PLAN && held.add(run.stack());
        try {
          if (store.read(tables -> seats.mayTake(tables, run))) {
            check(run, head);
          }
        } catch (RuntimeException e) {
          if (Status.fromThrowable(e).getCode() == Status.Code.UNAVAILABLE) {
            throw e;
          }
          LOG.warn("The run {} cannot be checked: {}", run.id(), e.toString());
        }
      }
    } catch (RuntimeException e) {
      LOG.debug("Open runs cannot be checked now: {}", e.toString());
    }
  }

  private void check(RunRecord run, boolean head) {
    Optional<RunStatus> ended = endInTemporal(run);
    if (ended.isPresent()) {
      LOG.info(
          "The workflow of the run {} has ended without closing it. Closing it now.", run.id());
      var unused =
          ends.close(run.id(), ended.get(), null)
              .whenComplete(
                  (end, failure) -> {
                    if (failure != null) {
                      LOG.warn(
                          "The run {} could not be closed yet: {}", run.id(), failure.toString());
                    }
                  });
    } else if (head) {
      ends.wake(run);
    }
  }

  private Optional<RunStatus> endInTemporal(RunRecord run) {
    WorkflowExecutionStatus status;
    try {
      status =
          temporal
              .getWorkflowServiceStubs()
              .blockingStub()
              .describeWorkflowExecution(
                  DescribeWorkflowExecutionRequest.newBuilder()
                      .setNamespace(temporal.getOptions().getNamespace())
                      .setExecution(WorkflowExecution.newBuilder().setWorkflowId(run.id()))
                      .build())
              .getWorkflowExecutionInfo()
              .getStatus();
    } catch (StatusRuntimeException e) {
      if (e.getStatus().getCode() == Status.Code.NOT_FOUND && !isAboutNamespace(e)) {
        return Optional.of(RunStatus.TERMINATED);
      }
      throw e;
    }
    return switch (status) {
      case WORKFLOW_EXECUTION_STATUS_CANCELED -> Optional.of(RunStatus.CANCELLED);
      case WORKFLOW_EXECUTION_STATUS_FAILED, WORKFLOW_EXECUTION_STATUS_COMPLETED ->
          Optional.of(RunStatus.FAILED);
      case WORKFLOW_EXECUTION_STATUS_TERMINATED, WORKFLOW_EXECUTION_STATUS_TIMED_OUT ->
          Optional.of(RunStatus.TERMINATED);
      default -> Optional.empty();
    };
  }

  /**
   * A worker that is pointed at the wrong namespace must not take that for the end of every run.
   */
  private static boolean isAboutNamespace(StatusRuntimeException e) {
    return StatusUtils.hasFailure(e, NamespaceNotFoundFailure.class);
  }
}
