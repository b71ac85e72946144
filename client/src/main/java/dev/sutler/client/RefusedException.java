package dev.sutler.client;

import dev.sutler.schemas.api.DiagnosticDocument;
import dev.sutler.schemas.api.ProblemDocument;
import io.temporal.client.WorkflowUpdateException;
import io.temporal.failure.TemporalFailure;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Sutler will not do what was asked, and asking again would not help. The message says why. */
public final class RefusedException extends RuntimeException {

  private static final long serialVersionUID = 1L;

  private final transient @Nullable ProblemDocument problem;

  RefusedException(String message, @Nullable Throwable cause) {
    super(message, cause);
    this.problem = null;
  }

  RefusedException(ProblemDocument problem) {
    super(problem.detail());
    this.problem = problem;
  }

  static RefusedException from(WorkflowUpdateException e) {
    return new RefusedException(
        e.getCause() instanceof TemporalFailure failure
            ? failure.getOriginalMessage()
            : e.toString(),
        e);
  }

  /**
   * The API's status: 400 for a wrong request, 401 for a token that does not work, 403 for one that
   * lacks the role or the stack, 404, or 409. Empty if the call went through Temporal.
   */
  public OptionalInt httpStatus() {
    return problem == null ? OptionalInt.empty() : OptionalInt.of(problem.status());
  }

  /** What is wrong, one problem at a time. Empty if the call went through Temporal. */
  public List<DiagnosticDocument> diagnostics() {
    return problem == null ? List.of() : problem.diagnostics();
  }
}
