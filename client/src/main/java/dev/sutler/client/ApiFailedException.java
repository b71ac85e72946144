package dev.sutler.client;

import dev.sutler.schemas.api.DiagnosticDocument;
import dev.sutler.schemas.api.ProblemDocument;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The API could not be reached in time, failed, or gave an answer that is not Sutler's. The call
 * may have taken effect, and may succeed later.
 */
public final class ApiFailedException extends RuntimeException {

  private static final long serialVersionUID = 1L;

  private final transient @Nullable ProblemDocument problem;

  ApiFailedException(String message, @Nullable ProblemDocument problem, @Nullable Throwable cause) {
    super(message, cause);
    this.problem = problem;
  }

  /** The status of the last answer. Empty if none came, or it could not be read. */
  public OptionalInt httpStatus() {
    return problem == null ? OptionalInt.empty() : OptionalInt.of(problem.status());
  }

  /** What the last answer said is wrong, one problem at a time. */
  public List<DiagnosticDocument> diagnostics() {
    return problem == null ? List.of() : problem.diagnostics();
  }
}
