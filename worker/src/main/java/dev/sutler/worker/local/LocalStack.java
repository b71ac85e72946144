package dev.sutler.worker.local;

import dev.sutler.worker.settings.Home;
import java.nio.file.Files;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The local stack of one home. Any number of processes may use it at once: they share its parts,
 * which outlive them. Methods throw {@link LocalStackException}.
 */
public final class LocalStack {
  private static final Duration START_LIMIT = Duration.ofMinutes(3);
  private static final Duration DYING_LIMIT = Duration.ofSeconds(5);
  private static final int START_ROUNDS = 5;
  private static final int LOG_LINES_SHOWN = 8;

  private final Home home;
  private final StackFolder folder;
  private final Starter starter;
  private final Consumer<String> notices;

  /**
   * Starts nothing yet.
   *
   * @param environment the user's; the parts get only the few variables that any program needs
   * @param workerProgram the worker's main class and its arguments
   * @param notices takes sentences for the user
   */
  public LocalStack(
      Home home,
      Map<String, String> environment,
      List<String> workerProgram,
      Consumer<String> notices) {
    this.home = home;
    this.folder = new StackFolder(home);
    this.starter = new Starter(home, environment, workerProgram, notices);
    this.notices = notices;
  }

  /** Starts whatever is missing, and returns once every part is ready and answers. */
  public Status up() {
    return upAndAnswering(List.of(Part.values()));
  }

  /** Starts whatever is missing, and returns once runs can be made. Kafka is not waited for. */
  public Status upForRuns() {
    return upAndAnswering(List.of(Part.TEMPORAL, Part.WORKER));
  }

  /** Stops every part and keeps all data. Returns whether any was running. */
  public boolean down() {
    if (!Files.isDirectory(home.localStack())) {
      return false;
    }
    // The worker goes first, so that it can still hand over what it has in hand.
    return folder.locked(
        () -> stop(List.of(Part.WORKER, Part.KAFKA, Part.TEMPORAL), Starter.GRACE));
  }

  /** Looks, and starts nothing. */
  public Status status() {
    Map<Part, Status.Alive> running = new EnumMap<>(Part.class);
    for (Part part : Part.values()) {
      folder
          .running(part)
          .map(started -> new Status.Alive(started.process().pid(), folder.isReady(part, started)))
          .ifPresent(alive -> running.put(part, alive));
    }
    boolean inMemory = starter.runsInMemory();
    return new Status(Starter.settings(home, folder.ports(), inMemory), running, inMemory);
  }

  private Status upAndAnswering(List<Part> needed) {
    start(needed);
    Status status = status();
    if (status.inMemory()) {
      notices.accept(
          "Warning: the temporal program could not be found or installed, so an in-memory test server stands in for it. There is no UI, and open runs would not survive its restart. Put temporal on PATH (https://docs.temporal.io/cli), then run `sutler dev down`.");
    }
    return status;
  }

  // A part can lose its port to another program between the choice and its own bind, and one
  // that was just killed can look alive for a moment. Another round cures either.
  private void start(List<Part> needed) {
    for (int round = 1; ; round++) {
      List<Part> started = folder.locked(() -> starter.startMissing(needed));
      Optional<Part> ended = awaitReady(needed).or(() -> awaitAnswers(needed));
      if (ended.isEmpty()) {
        return;
      }
      Part part = ended.get();
      boolean lostItsPort = folder.ports().filter(ports -> !ports.busy(part).isEmpty()).isPresent();
      boolean hopeless = round == START_ROUNDS || (started.contains(part) && !lostItsPort);
      if (part == Part.TEMPORAL && started.contains(part)) {
        // The others were given its address, at which there is now nothing, or a stranger.
        folder.locked(() -> abandon(started));
      }
      if (hopeless) {
        throw failure(part, "stopped while it was starting");
      }
    }
  }

  /** Waits until all the parts are ready, or returns the first that has ended. */
  private Optional<Part> awaitReady(List<Part> parts) {
    boolean settled =
        Poll.until(
            START_LIMIT, () -> firstEnded(parts).isPresent() || firstUnready(parts).isEmpty());
    Optional<Part> unready = firstUnready(parts);
    if (!settled && unready.isPresent()) {
      throw failure(unready.get(), "was not ready after " + START_LIMIT.toMinutes() + " minutes");
    }
    return firstEnded(parts).or(() -> unready);
  }

  /** Returns once all the parts have answered, or the first that has ended instead. */
  private Optional<Part> awaitAnswers(List<Part> parts) {
    Ports ports = folder.ports().orElseThrow();
    for (Part part : parts) {
      if (!Probes.answers(part, ports)
          && !Poll.until(DYING_LIMIT, () -> folder.running(part).isEmpty())) {
        throw failure(part, "is running but does not answer");
      }
    }
    return firstEnded(parts);
  }

  private Optional<Part> firstEnded(List<Part> parts) {
    return parts.stream().filter(part -> folder.running(part).isEmpty()).findFirst();
  }

  private Optional<Part> firstUnready(List<Part> parts) {
    return parts.stream()
        .filter(part -> folder.running(part).filter(it -> folder.isReady(part, it)).isEmpty())
        .findFirst();
  }

  private boolean abandon(List<Part> parts) {
    return folder.running(Part.TEMPORAL).isEmpty() && stop(parts, Duration.ZERO);
  }

  private boolean stop(List<Part> parts, Duration grace) {
    List<Started> running = parts.stream().flatMap(part -> folder.running(part).stream()).toList();
    running.forEach(started -> started.process().stop(grace));
    return !running.isEmpty();
  }

  private LocalStackException failure(Part part, String what) {
    List<String> lines =
        folder.startOfLog(part).lines().filter(line -> line.matches("\\S.*")).toList();
    String lastLines =
        lines.stream()
            .skip(Math.max(0, lines.size() - LOG_LINES_SHOWN))
            .map(line -> "\n  " + line)
            .collect(Collectors.joining());
    return new LocalStackException(
        "In the local stack, %s %s. See %s; `sutler dev down` and `sutler dev up` start it afresh.%s"
            .formatted(part.label(), what, folder.log(part), lastLines));
  }
}
