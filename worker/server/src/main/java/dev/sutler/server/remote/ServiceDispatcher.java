package dev.sutler.server.remote;

import dev.sutler.language.value.Heap;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.Services;
import dev.sutler.schemas.Role;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/** The worker's end of a command line's call. The services themselves check what is allowed. */
public final class ServiceDispatcher {
  private static final int LARGEST_PLAIN_BODY = 1 << 20;

  private ServiceDispatcher() {}

  /**
   * Calls one method of one service, and returns its result as JSON.
   *
   * @param body a JSON array of the arguments, which the caller limits to {@link #largestBody}
   * @throws ServiceException if there is no such method, the arguments are not its, or it fails
   */
  public static byte[] call(Services services, String service, String operation, InputStream body) {
    ServiceOperation called =
        ServiceOperation.find(service, operation)
            .orElseThrow(
                () ->
                    ServiceException.notFound(
                        "This worker has no such operation. Use a command line of its version."));
    if (called.takesDocument()) {
      // Only an admin hands over documents, so nobody else can make the worker hold one in memory.
      services.tokens().own().ifPresent(token -> new Caller.TokenHolder(token).require(Role.ADMIN));
    }
    try {
      return CallJson.write(
          invoke(services, called, CallJson.readArguments(called.method(), body)));
    } catch (IOException e) {
      throw new ServiceException(
          ServiceException.Reason.REFUSED, "The request's body did not arrive whole.", e);
    }
  }

  /** In bytes. An upload may hold a saved plan, with a state before and after. */
  public static int largestBody(String service, String operation) {
    return ServiceOperation.find(service, operation)
        .filter(ServiceOperation::takesDocument)
        .map(large -> (int) Math.min(1 << 30, 3 * Heap.stateSize()))
        .orElse(LARGEST_PLAIN_BODY);
  }

  /** Whether the operation may hold a whole state or plan in memory. */
  public static boolean loadsStateOrPlan(String service, String operation) {
    return ServiceOperation.find(service, operation)
        .filter(ServiceOperation::loadsStateOrPlan)
        .isPresent();
  }

  private static @Nullable Object invoke(
      Services services, ServiceOperation operation, @Nullable Object[] arguments) {
    try {
      return operation.method().invoke(operation.accessor().invoke(services), arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
