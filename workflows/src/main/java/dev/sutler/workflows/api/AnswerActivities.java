package dev.sutler.workflows.api;

import dev.sutler.schemas.Decision;
import io.temporal.activity.ActivityInterface;

/** What a run asks the store about an answer to its plan or to a batch. */
@ActivityInterface
public interface AnswerActivities {

  /**
   * Fails if only the stack's owner may answer, and has not allowed this answer. It also fails if
   * the answer's id has been used for an earlier wait, which Temporal forgets when a run continues
   * as new.
   */
  void checkPermit(String runId, boolean approved, Decision decision, String answerId);
}
