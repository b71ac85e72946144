package dev.sutler.server.remote;

import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.Services;
import dev.sutler.server.settings.RemoteSettings;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The command line's end: services whose every method is a request to a worker. */
public final class RemoteServices {
  private final WorkerConnection connection;
  private final OutagePolicy outages;

  /** Decides how long a call waits for a worker that is away or busy. */
  public interface OutagePolicy {
    /** Returns when it is time for another try, or throws the failure. */
    void pauseOrThrow(ServiceException failure, Duration waited);
  }

  /** Answers the calls of an interface's abstract methods. */
  private interface Handler {
    @Nullable Object handle(Method method, Object[] arguments);
  }

  private RemoteServices(WorkerConnection connection, OutagePolicy outages) {
    this.connection = connection;
    this.outages = outages;
  }

  /**
   * Sends nothing yet. The caller closes them.
   *
   * @param version the command line's, which must be the worker's too
   */
  public static Services open(RemoteSettings settings, String version, OutagePolicy outages) {
    RemoteServices remote = new RemoteServices(new WorkerConnection(settings, version), outages);
    return implement(Services.class, (accessor, none) -> remote.serviceOrClose(accessor));
  }

  private @Nullable Object serviceOrClose(Method accessor) {
    if (accessor.getName().equals("close")) {
      connection.close();
      return null;
    }
    return implement(
        accessor.getReturnType(),
        (method, arguments) -> call(new ServiceOperation(accessor, method), arguments));
  }

  private @Nullable Object call(ServiceOperation operation, Object[] arguments) {
    byte[] body = CallJson.write(arguments);
    long began = System.nanoTime();
    while (true) {
      try {
        return connection.call(operation, body);
      } catch (ServiceException e) {
        if (e.reason() != ServiceException.Reason.UNAVAILABLE) {
          throw e;
        }
        outages.pauseOrThrow(e, Duration.ofNanos(System.nanoTime() - began));
      }
    }
  }

  private static <T> T implement(Class<T> type, Handler handler) {
    InvocationHandler invocations =
        (proxy, method, given) -> {
          Object[] arguments = given == null ? new Object[0] : given;
          if (method.getDeclaringClass() == Object.class) {
            return method.invoke(handler, arguments);
          }
          return method.isDefault()
              ? InvocationHandler.invokeDefault(proxy, method, arguments)
              : handler.handle(method, arguments);
        };
    return type.cast(
        Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, invocations));
  }
}
