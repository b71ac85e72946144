package dev.sutler.workflows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.schemas.InvalidRequestException;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.workflows.api.QueuePosition;
import dev.sutler.workflows.api.RunActivities;
import dev.sutler.workflows.api.Submission;
import io.temporal.failure.ActivityFailure;
import io.temporal.failure.ApplicationFailure;
import io.temporal.workflow.Workflow;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gets a request into its stack's queue, and tells the callers who wait for that how it went. */
final class QueueAdmission {

  private @Nullable RunRequest request;
  private @Nullable String refusal;
  private boolean admitted;

  /** The request, or the workflow's failure that names what is wrong with it. */
  RunRequest read(@Nullable JsonNode json, boolean resumed) {
    if (resumed && Workflow.getInfo().getContinuedExecutionRunId().isEmpty()) {
      throw refuse("A run takes one argument: its request.");
    }
    try {
      RunRequest parsed = RunRequest.parse(json);
      request = parsed;
      return parsed;
    } catch (InvalidRequestException e) {
      throw refuse(String.valueOf(e.getMessage()));
    }
  }

  /** Cannot be cancelled halfway, since a place in the queue that nobody knew of would block it. */
  QueuePosition enqueue(RunKind kind, RunRequest request, RunDisplay display) {
    var info = Workflow.getInfo();
    var submission =
        new Submission(info.getWorkflowId(), info.getFirstExecutionRunId(), kind, request);
    try {
      QueuePosition turn = WorkflowFailures.despiteCancellation(() -> join(submission, display));
      admitted();
      return turn;
    } catch (ActivityFailure failure) {
      display.publish();
      throw refuse(WorkflowFailures.cause(failure));
    }
  }

  private static QueuePosition join(Submission submission, RunDisplay display) {
    String summary = "Join the queue of " + submission.request().workspaceId();
    Optional<QueuePosition> turn =
        QuickTries.of(RunActivities.class, summary, runs -> runs.enqueue(submission));
    if (turn.isPresent()) {
      return turn.get();
    }
    display.publish();
    return Workflow.newActivityStub(
            RunActivities.class, ActivityCalls.activity(Workflow.getInfo().getTaskQueue(), summary))
        .enqueue(submission);
  }

  void admitted() {
    admitted = true;
  }

  /**
   * Returns once the run is queued, and fails if it was refused.
   *
   * @param expected the caller's request, if it wants to know that the run under this id is its own
   * @param type likewise, the workflow type that it asked for: an open workflow is joined whatever
   *     its type
   */
  void awaitOutcome(@Nullable JsonNode expected, @Nullable JsonNode type) {
    WorkflowFailures.despiteCancellation(
        () -> {
          Workflow.await(() -> admitted || refusal != null);
          return admitted;
        });
    if (refusal != null) {
      throw WorkflowFailures.refusal(refusal);
    }
    var info = Workflow.getInfo();
    if (type != null && !type.asText().equals(info.getWorkflowType())) {
      throw WorkflowFailures.refusal(
          "The id %s has been used for a different request (%s). Choose a new id."
              .formatted(info.getWorkflowId(), info.getWorkflowType()));
    }
    if (expected != null && !isOurs(expected)) {
      throw WorkflowFailures.refusal(
          "This run id belongs to a different request. Choose a new id.");
    }
  }

  private boolean isOurs(JsonNode expected) {
    try {
      return RunRequest.parse(expected).equals(request);
    } catch (InvalidRequestException e) {
      return false;
    }
  }

  private ApplicationFailure refuse(String reason) {
    refusal = reason;
    Workflow.await(Workflow::isEveryHandlerFinished);
    return WorkflowFailures.refusal(reason);
  }
}
