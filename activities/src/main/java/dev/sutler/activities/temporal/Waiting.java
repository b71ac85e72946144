package dev.sutler.activities.temporal;

import dev.sutler.activities.journal.NotNow;
import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.output.Masker;
import dev.sutler.activities.session.RunSession;
import dev.sutler.activities.session.Sessions;
import dev.sutler.activities.store.StoreException;
import dev.sutler.language.diagnostic.DiagnosticsException;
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
final class Waiting {

  private static final Logger LOG = LoggerFactory.getLogger(Waiting.class);

  private static final Duration HEARTBEAT = Duration.ofSeconds(1);

  /** A failure is kept in the history, where 2 MB is the most. */
  private static final int LONGEST_MESSAGE = 64_000;

  private Waiting() {}

  /** Runs the work as a job of the run, or joins the job with an equal key. */
  static <T> T forJob(Sessions sessions, String runId, Object key, SessionWork<T> work) {
    RunSession session = translating(() -> sessions.of(runId));
    return on(session.jobs().start(key, () -> work.in(session)), session.journal().masker());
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
  static ApplicationFailure permanent(String message, String type, Object... details) {
    String shown =
        message.length() > LONGEST_MESSAGE
            ? message.substring(0, LONGEST_MESSAGE) + "..."
            : message;
    return bare(ApplicationFailure.newNonRetryableFailure(shown, type, details));
  }

  private static ApplicationFailure failure(Throwable thrown, Masker masker) {
    Throwable cause = thrown;
    while ((cause instanceof ExecutionException || cause instanceof CompletionException)
        && cause.getCause() != null) {
      cause = cause.getCause();
    }
    String message = masker.safe(String.valueOf(cause.getMessage()));
    if (cause instanceof NotNow later) {
      return passing(message, later.retryAfter());
    }
    if (cause instanceof StoreException.Unavailable) {
      return passing(message, null);
    }
    if (cause instanceof InterruptedException || cause instanceof RejectedExecutionException) {
      return passing("The run, or its worker, is stopping.", null);
    }
    if (cause instanceof Refusal
        || cause instanceof DiagnosticsException
        || cause instanceof StoreException) {
      return permanent(message, RunActivities.REFUSED);
    }
    StringWriter trace = new StringWriter();
    cause.printStackTrace(new PrintWriter(trace));
    LOG.error("A fault in Sutler itself: {}", masker.safe(trace.toString()));
    return permanent(
        "Sutler has met a fault of its own (%s). The worker's log has the details."
            .formatted(masker.safe(cause.toString())),
        "Fault");
  }

  private static ApplicationFailure passing(String message, @Nullable Duration retryAfter) {
    ApplicationFailure.Builder failure =
        ApplicationFailure.newBuilder()
            .setMessage(message)
            .setType("NotNow")
            .setCategory(ApplicationErrorCategory.BENIGN);
    return bare((retryAfter == null ? failure : failure.setNextRetryDelay(retryAfter)).build());
  }

  private static ApplicationFailure bare(ApplicationFailure failure) {
    failure.setStackTrace(new StackTraceElement[0]);
    return failure;
  }

  interface SessionWork<T> {
    T in(RunSession session) throws InterruptedException;
  }
}
