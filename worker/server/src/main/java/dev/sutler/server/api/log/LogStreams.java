package dev.sutler.server.api.log;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.ServiceProvider;
import dev.sutler.runtime.transaction.HistoryLinks;
import dev.sutler.server.api.http.ApiCall;
import dev.sutler.server.api.http.ApiLimits;
import dev.sutler.server.api.http.ApiReply;
import dev.sutler.server.api.http.ProblemReplies;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The logs that one worker is sending. Two threads serve them all. */
public final class LogStreams implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LogStreams.class);

  private final ServiceProvider provider;
  private final ApiLimits limits;
  private final ScheduledExecutorService threads =
      Executors.newScheduledThreadPool(
          2, new ThreadFactoryBuilder().setNameFormat("api-logs-%d").setDaemon(true).build());
  private final LogPieceCache cache = new LogPieceCache();
  private final SharedLogReader reader;
  private final Set<LogFollower> followers = ConcurrentHashMap.newKeySet();

  public LogStreams(ServiceProvider provider, HistoryLinks links, ApiLimits limits) {
    this.provider = provider;
    this.limits = limits;
    this.reader = new SharedLogReader(cache, links, threads);
    repeat(limits.tokenRecheck(), this::dropStale);
    repeat(limits.keepAlive(), () -> followers.forEach(LogFollower::keepAlive));
  }

  /** The log of a run that the caller has found. */
  public ApiReply reply(ApiCall call, RunRecord run) {
    LogQuery query = LogQuery.of(call);
    // The caller may never read the store, so here is where the service can refuse them the log.
    call.services().runs().log(run.id(), LogPiece.FINISHED);
    LogCursor cursor = new LogCursor(run.id(), run.executionId(), query.position());
    return (response, callback) -> {
      LogFollower follower =
          new LogFollower(call.bearer(), query, cursor, response, callback, cache, reader);
      if (admit(follower)) {
        start(follower, query, response);
      } else {
        ProblemReplies.of(
                HttpStatus.TOO_MANY_REQUESTS_429,
                "A worker sends at most %d logs at once, and %d to one token. Try again later."
                    .formatted(limits.followers(), limits.followersOfToken()))
            .send(response, callback);
      }
    };
  }

  public int count() {
    return followers.size();
  }

  @Override
  public void close() {
    followers.forEach(follower -> follower.breakOff("The worker is stopping."));
    threads.shutdownNow();
  }

  private synchronized boolean admit(LogFollower follower) {
    long ofToken =
        followers.stream()
            .filter(other -> other.bearer().name().equals(follower.bearer().name()))
            .count();
    return followers.size() < limits.followers()
        && ofToken < limits.followersOfToken()
        && followers.add(follower);
  }

  private void start(LogFollower follower, LogQuery query, Response response) {
    Request request = response.getRequest();
    Request.addCompletionListener(request, failure -> followers.remove(follower));
    request.addFailureListener(failure -> follower.breakOff("The connection has failed."));
    // A run may be quiet for days. A write that the client does not take still times out.
    request.addIdleTimeoutListener(timeout -> false);
    // Without the second, nginx holds a stream back until its buffer is full.
    response
        .getHeaders()
        .put(HttpHeader.CONTENT_TYPE, query.contentType())
        .put("X-Accel-Buffering", "no");
    if (query.follow()) {
      // Only chunks let a client tell an end from a break.
      response
          .getHeaders()
          .put(HttpHeader.CONNECTION, "close")
          .put(HttpHeader.TRANSFER_ENCODING, "chunked");
    }
    follower.iterate();
  }

  /** Looks each token up once, however many followers it has. */
  private void dropStale() {
    Map<String, Boolean> good = new HashMap<>();
    for (LogFollower follower : followers) {
      if (good.computeIfAbsent(follower.bearer().secret(), this::isStillGood)) {
        follower.dropIfGone();
      } else {
        follower.breakOff("The token no longer works.");
      }
    }
  }

  private boolean isStillGood(String secret) {
    try {
      provider.forToken(secret);
      return true;
    } catch (ServiceException e) {
      return e.reason() != ServiceException.Reason.UNAUTHENTICATED;
    }
  }

  private void repeat(Duration pause, Runnable task) {
    Runnable guarded =
        () -> {
          try {
            task.run();
          } catch (RuntimeException e) {
            LOG.error("The followers of logs could not be looked after.", e);
          }
        };
    var unused =
        threads.scheduleWithFixedDelay(
            guarded, pause.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
  }
}
