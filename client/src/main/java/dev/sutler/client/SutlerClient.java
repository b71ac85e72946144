package dev.sutler.client;

import dev.sutler.schemas.Json;
import dev.sutler.schemas.Names;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import io.grpc.Status;
import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.api.enums.v1.WorkflowIdConflictPolicy;
import io.temporal.client.UpdateOptions;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowServiceException;
import io.temporal.client.WorkflowStub;
import io.temporal.client.WorkflowTargetOptions;
import io.temporal.client.WorkflowUpdateException;
import io.temporal.client.WorkflowUpdateHandle;
import io.temporal.client.WorkflowUpdateStage;
import io.temporal.common.converter.DataConverter;
import io.temporal.common.converter.DefaultDataConverter;
import io.temporal.common.converter.JacksonJsonPayloadConverter;
import io.temporal.serviceclient.WorkflowServiceStubs;

/**
 * Starts runs through Temporal, and finds them again by id. Safe for many threads. The caller owns
 * the connection, and closes it. {@link SutlerApiClient} needs only a URL and a token, and can also
 * read plans, logs and stacks.
 */
public final class SutlerClient {

  /** Shared, as a new mapper has to inspect each class again. */
  private static final DataConverter JSON =
      DefaultDataConverter.newDefaultInstance()
          .withPayloadConverterOverrides(new JacksonJsonPayloadConverter(Json.newMapper()));

  private final WorkflowClient temporal;

  /** A client of the Sutler whose workers poll this namespace. */
  public SutlerClient(WorkflowServiceStubs service, String namespace) {
    this.temporal =
        WorkflowClient.newInstance(
            service,
            WorkflowClientOptions.newBuilder()
                .setNamespace(namespace)
                .setDataConverter(JSON)
                .build());
  }

  /**
   * Starts a run, and blocks until a worker has given it its place in its stack's queue, by when a
   * very short run may be over. It is safe to call again with the same id and request, at any time:
   * there is only ever one such run. While no worker runs it waits; Temporal's own exceptions pass
   * through when that cannot be reached.
   *
   * @param runId the caller's choice, and the run's idempotency key
   * @throws RefusedException if the request cannot be used, or the id belongs to another request
   */
  public RunHandle start(RunKind kind, String runId, RunRequest request) {
    WorkflowOptions options =
        WorkflowOptions.newBuilder()
            .setTaskQueue(Names.TASK_QUEUE)
            .setWorkflowId(runId)
            .setWorkflowIdConflictPolicy(
                WorkflowIdConflictPolicy.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING)
            .setStaticSummary(kind + " " + request.workspaceId())
            .build();
    UpdateOptions<Void> queued =
        UpdateOptions.newBuilder(Void.class)
            .setUpdateName(Names.QUEUED_UPDATE)
            .setWaitForStage(WorkflowUpdateStage.COMPLETED)
            .build();
    WorkflowUpdateHandle<Void> admission;
    try {
      admission =
          temporal
              .newUntypedWorkflowStub(kind.workflowType(), options)
              .startUpdateWithStart(
                  queued, new Object[] {request, kind.workflowType()}, new Object[] {request});
      admission.getResult();
    } catch (WorkflowUpdateException e) {
      throw RefusedException.from(e);
    } catch (WorkflowServiceException e) {
      Status status = Status.fromThrowable(e);
      if (status.getCode() == Status.Code.INVALID_ARGUMENT) {
        throw new RefusedException("Temporal refuses the request: " + status.getDescription(), e);
      }
      throw e;
    }
    return handleOf(admission.getExecution());
  }

  /** Starts a drift check, as {@link #start} does. Its result's {@code drift} is the report. */
  public RunHandle drift(String runId, RunRequest request) {
    return start(RunKind.DRIFT, runId, request);
  }

  /**
   * The run with this id. Whether there is one shows when the handle is used. It awaits the latest
   * workflow under the id, which is a refusal if a different request has since tried to use it;
   * repeating {@link #start} always leads to the run's own outcome.
   */
  public RunHandle run(String runId) {
    WorkflowStub latest = temporal.newUntypedWorkflowStub(runId);
    return new RunHandle(runId, latest, latest);
  }

  private RunHandle handleOf(WorkflowExecution execution) {
    String runId = execution.getWorkflowId();
    WorkflowStub started =
        temporal.newUntypedWorkflowStub(
            WorkflowTargetOptions.newBuilder().setWorkflowExecution(execution).build());
    return new RunHandle(runId, temporal.newUntypedWorkflowStub(runId), started);
  }
}
