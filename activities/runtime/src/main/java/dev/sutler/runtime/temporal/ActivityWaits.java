package dev.sutler.runtime.temporal;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.failure.RetryableException;
import dev.sutler.base.masking.Masker;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.runtime.document.RunDiagnostics;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.session.Sessions;
import dev.sutler.runtime.table.Documents;
import dev.sutler.store.sql.StoreException;
import dev.sutler.workflows.api.RunActivities;
import io.temporal.activity.Activity;
import io.temporal.failure.ApplicationErrorCategory;
import io.temporal.failure.ApplicationFailure;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps an activity alive while its job runs, and tells Temporal how the job ended. */
final class ActivityWaits {

  private static final Logger LOG = LoggerFactory.getLogger(ActivityWaits.class);

  private static final Duration HEARTBEAT = Duration.ofSeconds(1);

  /** A failure is kept in the history, where 2 MB is the most. */
  private static final int LONGEST_MESSAGE = 64_000;

  private ActivityWaits() {}

  /** Runs the work as a job of the run, or joins the job with an equal key. */
  static <T> T forJob(Sessions sessions, String runId, Object key, SessionWork<T> work) {
    RunSession session = translating(() -> sessions.of(runId));
    session
        .memoryFailure()
        .ifPresent(
            cause -> {
              throw nonRetryable(cause, RunActivities.REFUSED);
            });
    return on(
        session.jobs().start(key, () -> keepingDiagnostics(session, work)),
        session.writer().masker());
  }

  /** The workflow is told only their text, so the run's end finds them in the store. */
  private static <T> T keepingDiagnostics(RunSession session, SessionWork<T> work)
      throws InterruptedException {
    try {
      return work.in(session);
    } catch (DiagnosticsException e) {
      RunDiagnostics diagnostics =
          RunDiagnostics.of(e.diagnostics(), null, session.writer().masker());
      session
          .writer()
          .write(
              transaction ->
                  transaction
                      .tables()
                      .documents()
                      .put(session.run().id(), Documents.ACTIVITY_DIAGNOSTICS, diagnostics));
      throw e;
    }
  }

  /**
   * Heartbeats until the job ends. A heartbeat throws once Temporal has given this activity up; the
   * job then goes on, for a retry to join or for the run's end to stop.
   */
  static <T> T on(Future<T> job, Masker masker) {
    while (true) {
      try {
        return job.get(HEARTBEAT.toMillis(), TimeUnit.MILLISECONDS);
      } catch (TimeoutException e) {
        Activity.getExecutionContext().heartbeat(null);
      } catch (ExecutionException e) {
        throw failure(e, masker);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw failure(e, masker);
      }
    }
  }

  static <T> T translating(Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      throw failure(e, new Masker());
    }
  }

  /**
   * A failure that Temporal does not retry, with neither a stack trace nor a cause to leak from.
   */
  static ApplicationFailure nonRetryable(String message, String type, Object... details) {
    String shown =
        message.length() > LONGEST_MESSAGE
            ? message.substring(0, LONGEST_MESSAGE) + "..."
            : message;
    return withoutStackTrace(ApplicationFailure.newNonRetryableFailure(shown, type, details));
  }

  private static ApplicationFailure failure(Throwable thrown, Masker masker) {
    Throwable cause = thrown;
    while ((cause instanceof ExecutionException || cause instanceof CompletionException)
        && cause.getCause() != null) {
      cause = cause.getCause();
    }
    String message = masker.safe(String.valueOf(cause.getMessage()));
    if (cause instanceof RetryableException later) {
      return retryable(message, later.retryAfter());
    }
    if (cause instanceof StoreException.Unavailable) {
      return retryable(message, null);
    }
    if (cause instanceof InterruptedException || cause instanceof RejectedExecutionException) {
      return retryable("The run, or its worker, is stopping.", null);
    }
    if (cause instanceof NonRetryableException
        || cause instanceof DiagnosticsException
        || cause instanceof StoreException) {
      return nonRetryable(message, RunActivities.REFUSED);
    }
    StringWriter trace = new StringWriter();
    cause.printStackTrace(new PrintWriter(trace));
    LOG.error("A fault in Sutler itself: {}", masker.safe(trace.toString()));
    return nonRetryable(
        "Sutler has met a fault of its own (%s). The worker's log has the details."
            .formatted(masker.safe(cause.toString())),
        "Fault");
  }

  private static ApplicationFailure retryable(String message, @Nullable Duration retryAfter) {
    ApplicationFailure.Builder failure =
        ApplicationFailure.newBuilder()
            .setMessage(message)
            .setType("NotNow")
            .setCategory(ApplicationErrorCategory.BENIGN);
    return withoutStackTrace(
        (retryAfter == null ? failure : failure.setNextRetryDelay(retryAfter)).build());
  }

  private static ApplicationFailure withoutStackTrace(ApplicationFailure failure) {
    failure.setStackTrace(new StackTraceElement[0]);
    return failure;
  }

  interface SessionWork<T> {
    T in(RunSession session) throws InterruptedException;
  }
}
