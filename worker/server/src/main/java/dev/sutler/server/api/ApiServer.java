package dev.sutler.server.api;

import dev.sutler.runtime.service.ServiceProvider;
import dev.sutler.runtime.transaction.HistoryLinks;
import dev.sutler.server.api.http.ApiLimits;
import dev.sutler.server.api.http.ProblemReplies;
import dev.sutler.server.api.log.LogStreams;
import dev.sutler.server.api.route.ApiRoutes;
import dev.sutler.server.settings.ApiSettings;
import dev.sutler.server.settings.SettingsException;
import dev.sutler.server.settings.SutlerVersion;
import dev.sutler.terraform.statefile.SchemaLookup;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The HTTP API of one worker. It listens at once, and answers 503 until it is told what to serve.
 */
public final class ApiServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ApiServer.class);

  private static final int MOST_THREADS = 64;
  private static final Duration STOP_LIMIT = Duration.ofSeconds(2);

  private final Server jetty;
  private final ServerConnector connector;
  private final ApiLimits limits;
  private final String version = SutlerVersion.current();
  private volatile @Nullable ApiDispatcher dispatcher;
  private volatile @Nullable LogStreams logs;

  private ApiServer(ApiSettings settings, ApiLimits limits) {
    QueuedThreadPool threads = new QueuedThreadPool(MOST_THREADS, 4);
    threads.setName("api");
    threads.setDaemon(true);
    threads.setStopTimeout(STOP_LIMIT.toMillis());
    this.limits = limits;
    jetty = new Server(threads);
    connector = ApiConnector.create(jetty, settings, limits);
    jetty.addConnector(connector);
    jetty.setErrorHandler(this::answerJettysError);
    jetty.setHandler(
        new Handler.Abstract() {
          @Override
          public boolean handle(Request request, Response response, Callback callback) {
            answer(request, response, callback);
            return true;
          }
        });
  }

  /** Throws a {@link SettingsException} if the address or the certificate cannot be used. */
  public static ApiServer listen(ApiSettings settings, ApiLimits limits) {
    ApiServer server = new ApiServer(settings, limits);
    try {
      server.jetty.start();
      return server;
    } catch (Exception e) {
      server.close();
      throw new SettingsException(
          "%s cannot be listened on (%s). Give each worker a free port of its machine."
              .formatted(
                  ApiSettings.ADDRESS, Objects.requireNonNullElse(e.getCause(), e).getMessage()),
          e);
    }
  }

  /** Begins to answer. The schemas are for reading and writing state files. */
  public void serve(
      ServiceProvider provider,
      HistoryLinks links,
      Supplier<SchemaLookup> schemas,
      MeterRegistry meters) {
    LogStreams streams = new LogStreams(provider, links, limits);
    Gauge.builder("sutler.api.followers", streams::count)
        .description("Requests that are reading a run's log")
        .register(meters);
    logs = streams;
    dispatcher =
        new ApiDispatcher(provider, ApiRoutes.all(links, schemas, streams), limits, meters);
  }

  public boolean isServing() {
    return dispatcher != null && jetty.isRunning();
  }

  public int port() {
    return connector.getLocalPort();
  }

  /** Breaks off what is under way. Orders are safe to repeat, and logs can be resumed. */
  @Override
  public void close() {
    dispatcher = null;
    LogStreams streams = logs;
    if (streams != null) {
      streams.close();
    }
    try {
      jetty.stop();
    } catch (Exception e) {
      LOG.warn("The API did not stop cleanly.", e);
    }
  }

  private void answer(Request request, Response response, Callback callback) {
    addHeaders(response);
    ApiDispatcher serving = dispatcher;
    if (serving == null) {
      ProblemReplies.of(
              HttpStatus.SERVICE_UNAVAILABLE_503, "The worker is starting or stopping. Try again.")
          .send(response, callback);
    } else {
      serving.answer(request, response, callback);
    }
  }

  /** Jetty's own message is left out, as it may quote the request. */
  private boolean answerJettysError(Request request, Response response, Callback callback) {
    int status = response.getStatus();
    String detail =
        switch (status) {
          case HttpStatus.URI_TOO_LONG_414, HttpStatus.REQUEST_HEADER_FIELDS_TOO_LARGE_431 ->
              "The path, query and headers pass their limit of %d KiB together."
                  .formatted(ApiLimits.HEADER_BYTES >> 10);
          case HttpStatus.INTERNAL_SERVER_ERROR_500, HttpStatus.SERVICE_UNAVAILABLE_503 ->
              "The worker could not finish its answer. Try again.";
          default ->
              "The request is not well-formed HTTP/1.1. Check how its path and headers are encoded.";
        };
    addHeaders(response);
    ProblemReplies.of(status, detail).send(response, callback);
    return true;
  }

  private void addHeaders(Response response) {
    response
        .getHeaders()
        .put(HttpHeader.CACHE_CONTROL, "no-store")
        .put("X-Content-Type-Options", "nosniff")
        .put("Sutler-Version", version);
  }
}
