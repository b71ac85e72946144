package dev.sutler.server.remote;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.ServiceException.Reason;
import dev.sutler.schemas.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.apache.hc.core5.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** What a command needs of a worker's problem+json. */
record CallFailure(
    @Nullable String reason, @Nullable String detail, @Nullable List<Finding> diagnostics) {
  record Finding(String severity, String code, String summary, String detail) {
    Diagnostic asDiagnostic() {
      Diagnostic error = Diagnostic.error(code, summary, detail == null ? "" : detail, null);
      return "warning".equalsIgnoreCase(severity) ? error.asWarning() : error;
    }
  }

  /** The exception that the service threw in the worker. */
  static ServiceException read(int status, InputStream body) throws IOException {
    CallFailure problem = Json.newMapper().readValue(body, CallFailure.class);
    Reason reason = problem.reasonFor(status);
    String message =
        problem.detail == null ? "The worker answered with status " + status + "." : problem.detail;
    if (reason == Reason.UNAUTHENTICATED) {
      return new ServiceException(reason, "The worker refuses SUTLER_TOKEN. " + message, null);
    }
    return problem.diagnostics == null || problem.diagnostics.isEmpty()
        ? new ServiceException(reason, message, null)
        : new ServiceException(
            reason,
            message,
            problem.diagnostics.stream().map(Finding::asDiagnostic).toList(),
            null);
  }

  private Reason reasonFor(int status) {
    if (status == HttpStatus.SC_TOO_MANY_REQUESTS || status == HttpStatus.SC_SERVICE_UNAVAILABLE) {
      return Reason.UNAVAILABLE;
    }
    return Arrays.stream(Reason.values())
        .filter(known -> known.name().equalsIgnoreCase(reason))
        .findFirst()
        .orElse(Reason.FAILED);
  }
}
