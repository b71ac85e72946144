package dev.sutler.runtime.service.direct;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.client.RefusedException;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.ServiceException.Reason;
import dev.sutler.store.sql.StoreException;
import io.grpc.Status;
import io.temporal.client.WorkflowUpdateTimeoutOrCancelledException;
import java.util.Set;
import java.util.function.Supplier;

/** Turns what the store and Temporal throw into {@link ServiceException}. */
public final class ServiceFailures {
  private static final Set<Status.Code> PASSING =
      Set.of(
          Status.Code.UNAVAILABLE, Status.Code.DEADLINE_EXCEEDED, Status.Code.RESOURCE_EXHAUSTED);

  private ServiceFailures() {}

  /** For work on the store. */
  public static <T> T translate(Supplier<T> work) {
    try {
      return work.get();
    } catch (NonRetryableException e) {
      throw failure(Reason.REFUSED, e);
    } catch (StoreException e) {
      throw failure(
          e instanceof StoreException.Unavailable ? Reason.UNAVAILABLE : Reason.FAILED, e);
    }
  }

  static void run(Runnable work) {
    translate(
        () -> {
          work.run();
          return work;
        });
  }

  static void callTemporal(Runnable call) {
    try {
      call.run();
    } catch (RefusedException e) {
      throw failure(Reason.REFUSED, e);
    } catch (RuntimeException e) {
      Status status = Status.fromThrowable(e);
      if (PASSING.contains(status.getCode())
          || e instanceof WorkflowUpdateTimeoutOrCancelledException) {
        throw new ServiceException(
            Reason.UNAVAILABLE, "Temporal does not answer (%s).".formatted(status.getCode()), e);
      }
      if (status.getCode() == Status.Code.UNKNOWN) {
        throw e;
      }
      throw new ServiceException(
          Reason.FAILED,
          "Temporal refused the request (%s): %s"
              .formatted(status.getCode(), status.getDescription()),
          e);
    }
  }

  private static ServiceException failure(Reason reason, RuntimeException cause) {
    return new ServiceException(reason, String.valueOf(cause.getMessage()), cause);
  }
}
