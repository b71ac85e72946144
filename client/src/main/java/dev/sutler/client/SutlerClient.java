package dev.sutler.client;

import dev.sutler.schemas.Json;
import dev.sutler.schemas.Names;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import io.temporal.api.enums.v1.WorkflowIdConflictPolicy;
import io.temporal.client.UpdateOptions;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowUpdateException;
import io.temporal.client.WorkflowUpdateStage;
import io.temporal.common.converter.DataConverter;
import io.temporal.common.converter.DefaultDataConverter;
import io.temporal.common.converter.JacksonJsonPayloadConverter;
import io.temporal.serviceclient.WorkflowServiceStubs;

/**
 * Starts runs, and finds them again by id. Safe for many threads. The caller owns the connection to
 * Temporal, and closes it.
 */
public final class SutlerClient {

  private final WorkflowClient temporal;

  /** A client of the Sutler whose workers poll this namespace. */
  public SutlerClient(WorkflowServiceStubs service, String namespace) {
    DataConverter json =
        DefaultDataConverter.newDefaultInstance()
            .withPayloadConverterOverrides(new JacksonJsonPayloadConverter(Json.newMapper()));
    this.temporal =
        WorkflowClient.newInstance(
            service,
            WorkflowClientOptions.newBuilder()
                .setNamespace(namespace)
                .setDataConverter(json)
                .build());
  }

  /**
   * Starts a run, and blocks until a worker has given it its place in its stack's queue. It is safe
   * to call again with the same id and request, at any time: there is only ever one such run.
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
            .setStaticSummary(kind + " " + request.stack())
            .build();
    UpdateOptions<Void> queued =
        UpdateOptions.newBuilder(Void.class)
            .setUpdateName(Names.QUEUED_UPDATE)
            .setWaitForStage(WorkflowUpdateStage.COMPLETED)
            .build();
    Object[] arguments = {request};
    try {
      temporal
          .newUntypedWorkflowStub(kind.workflowType(), options)
          .startUpdateWithStart(queued, arguments, arguments)
          .getResult();
    } catch (WorkflowUpdateException e) {
      throw RefusedException.from(e);
    }
    return run(runId);
  }

  /** The run with this id. Whether there is one shows when the handle is used. */
  public RunHandle run(String runId) {
    return new RunHandle(runId, temporal.newUntypedWorkflowStub(runId));
  }
}
