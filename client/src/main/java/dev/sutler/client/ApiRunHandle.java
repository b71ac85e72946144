package dev.sutler.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.api.RunDocument;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One run, through the HTTP API. Safe for many threads. Every method can fail as {@link
 * SutlerApiClient} describes, and needs the role {@code read} unless it names another.
 */
public final class ApiRunHandle {

  private static final TypeReference<RunDocument> RUN = new TypeReference<>() {};
  private static final Duration FIRST_POLL = Duration.ofMillis(100);
  private static final Duration SLOWEST_POLL = Duration.ofSeconds(2);

  private final ApiExchange api;
  private final String id;
  private final String path;

  ApiRunHandle(ApiExchange api, String id) {
    this.api = api;
    this.id = id;
    this.path = "runs/" + ApiEndpoint.escape(id);
  }

  /** The run's id, which its caller chose. */
  public String id() {
    return id;
  }

  /** Where the run is, and how it ended if it has. */
  public RunDocument status() {
    return api.get(path, RUN);
  }

  /**
   * Blocks until the run has ended.
   *
   * @return a result whose status is {@code succeeded} or {@code rejected}
   * @throws RunFailedException if it ended in any other way
   */
  public RunResult await() {
    return Objects.requireNonNull(await(Phase.ENDED).result());
  }

  /**
   * Like {@link #await()}, for a limited time.
   *
   * @throws TimeoutException if the run is still open then; it goes on
   */
  public RunResult await(Duration limit) throws TimeoutException {
    return Objects.requireNonNull(await(Phase.ENDED, limit).result());
  }

  /**
   * Blocks until the run is in this phase or a later one. Look at the answer's phase: a run that
   * needs no approval never is in {@code AWAITING_APPROVAL}, and a rollout comes back to it from
   * {@code APPLYING}, for which see {@link #awaitApprovalRequest}.
   *
   * @throws RunFailedException if the run has failed, or was cancelled or terminated
   */
  public RunDocument await(Phase phase) {
    return poll(phase, ChronoUnit.CENTURIES.getDuration());
  }

  /**
   * Like {@link #await(Phase)}, for a limited time.
   *
   * @throws TimeoutException if the run is not known to have come so far by then; it goes on
   */
  public RunDocument await(Phase phase, Duration limit) throws TimeoutException {
    long start = System.nanoTime();
    RunDocument run;
    try {
      run = poll(phase, limit);
    } catch (ApiFailedException e) {
      if (Duration.ofNanos(System.nanoTime() - start).compareTo(limit) < 0) {
        throw e;
      }
      TimeoutException late = new TimeoutException(e.getMessage());
      late.initCause(e);
      throw late;
    }
    if (run.phase().compareTo(phase) < 0) {
      throw new TimeoutException("The run %s is still %s.".formatted(id, run.phase()));
    }
    return run;
  }

  /**
   * Blocks until the plan or a rollout's batch waits for an answer.
   *
   * @param answered the {@code planDigest} that was last answered, which is passed over, or null
   * @return empty if the run has completed instead
   * @throws RunFailedException if the run has failed, or was cancelled or terminated
   */
  public Optional<RunDocument> awaitApprovalRequest(@Nullable String answered) {
    RunDocument found =
        poll(
            run ->
                run.phase() == Phase.ENDED
                    || (run.phase() == Phase.AWAITING_APPROVAL
                        && !Objects.equals(run.planDigest(), answered)),
            ChronoUnit.CENTURIES.getDuration());
    return Optional.of(found).filter(run -> run.phase() != Phase.ENDED);
  }

  /**
   * The plan, as {@code terraform show -json} gives it. Sensitive values need the role {@code
   * secrets}.
   *
   * @throws RefusedException until the run has a plan
   */
  public JsonNode plan() {
    return api.get(path + "/plan?format=json", new TypeReference<JsonNode>() {});
  }

  /** Like {@link #plan()}, as text for people. It never has sensitive values. */
  public String planText() {
    return new String(
        api.bytes(to -> to.request(path + "/plan?format=text"), api.retryFor()), UTF_8);
  }

  /**
   * Lets the plan, or the batch that waits, be applied. Needs the role {@code approve}. The actor
   * is always the token's name. A decision that names no digest is for what waits at the time of
   * this call.
   *
   * @throws RefusedException unless the run is waiting for approval of that plan or batch
   */
  public void approve(Decision decision) {
    answer("/approve", decision);
  }

  /** Like {@link #approve}, and ends the run with no further change. */
  public void reject(Decision decision) {
    answer("/reject", decision);
  }

  /**
   * Asks the run to stop, and returns at once. Its running steps are killed and their instances
   * tainted. Needs the role {@code run}.
   *
   * @throws RefusedException unless the run is open
   */
  public void cancel() {
    api.send("POST", path + "/cancel", Map.of());
  }

  /** The whole log so far. For one that may be large, use {@link #copyLog}. */
  public String log() {
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    copyLog(log);
    return log.toString(UTF_8);
  }

  /**
   * Writes the whole log so far as UTF-8, and leaves the stream open.
   *
   * @return the number of bytes
   * @throws java.io.UncheckedIOException if the stream cannot be written
   */
  public long copyLog(OutputStream target) {
    return new ApiLogReader(api, path + "/log").copyTo(target);
  }

  /**
   * Passes on each line of the log, from the first, on this thread, and returns when the run has
   * ended. A dropped connection loses and repeats nothing. To stop early, interrupt the thread or
   * throw from the consumer.
   */
  public RunStatus followLog(Consumer<String> lines) {
    return new ApiLogReader(api, path + "/log").follow(lines);
  }

  @Override
  public String toString() {
    return "run " + id + " at " + api;
  }

  private void answer(String verb, Decision given) {
    api.postOnce(
        path + verb, given.planDigest() == null ? given.orNaming(digestIfReadable()) : given);
  }

  private @Nullable String digestIfReadable() {
    try {
      return status().planDigest();
    } catch (RefusedException e) {
      // The token may lack only the role "read". Any other refusal will meet the answer too.
      return null;
    }
  }

  /** The run once it has reached the phase, or as it is when the time is up. */
  private RunDocument poll(Phase phase, Duration limit) {
    return poll(run -> run.phase().compareTo(phase) >= 0, limit);
  }

  private RunDocument poll(Predicate<RunDocument> reached, Duration limit) {
    long start = System.nanoTime();
    Duration interval = FIRST_POLL;
    while (true) {
      Duration left = limit.minusNanos(System.nanoTime() - start);
      RunDocument run = api.get(path, RUN, RetryWindow.shorter(left, api.retryFor()));
      RunResult result = run.result();
      if (result != null && !result.status().completed()) {
        throw new RunFailedException(run, result);
      }
      left = limit.minusNanos(System.nanoTime() - start);
      if (reached.test(run) || left.isNegative()) {
        return run;
      }
      RetryWindow.sleep(RetryWindow.shorter(interval, left));
      interval = RetryWindow.shorter(interval.plus(interval.dividedBy(4)), SLOWEST_POLL);
    }
  }
}
