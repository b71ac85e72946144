package dev.sutler.activities.run;

import dev.sutler.activities.journal.Entry;
import dev.sutler.activities.lifecycle.Visits;
import dev.sutler.activities.provision.Attempt;
import dev.sutler.activities.provision.Visit;
import dev.sutler.activities.session.RunSession;
import dev.sutler.activities.store.AttemptRecord;
import dev.sutler.activities.store.Attempts;
import dev.sutler.activities.store.OperationRecord;
import dev.sutler.activities.store.Tables;
import dev.sutler.schemas.RunStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The operations that a run has begun and will not finish. */
final class Unfinished {

  private final RunSession session;
  private final String runId;
  private final String cause;
  private final Set<Attempt> unstopped = ConcurrentHashMap.newKeySet();

  Unfinished(RunSession session, RunStatus status) {
    this.session = session;
    this.runId = session.run().id();
    this.cause = status == RunStatus.FAILED ? "the run failed" : "the run was " + status;
  }

  /** Kills every attempt that may be running, all at once. */
  void stopAttempts() {
    // Read under the write lock, so that an attempt whose start is just being committed is seen.
    List<AttemptRecord> attempts = session.journal().writeAndGet(entry -> attempts(entry.tables()));
    List<AttemptRecord.Started> started =
        attempts.stream()
            .filter(AttemptRecord.Started.class::isInstance)
            .map(AttemptRecord.Started.class::cast)
            .toList();
    sideBySide(
        started,
        one -> {
          if (!one.isWithinReachOf(session.workplace().site().disk())
              || !session.provisioners().stop(one.attempt())) {
            unstopped.add(one.attempt());
          }
        });
  }

  /** Clears away what the attempts left, except on the hosts that have just failed to answer. */
  void leaveHosts() {
    Set<String> silent =
        unstopped.stream().map(attempt -> attempt.visit().id()).collect(Collectors.toSet());
    List<Visit> visits = Visits.of(session.journal().read(this::attempts));
    sideBySide(
        visits.stream().filter(visit -> !silent.contains(visit.id())).toList(),
        visit -> session.provisioners().leave(visit));
  }

  /** Gives each instance the status that is true of it. */
  void settle(Entry entry) {
    new Settlement(runId, cause, unstopped::contains).settle(entry);
  }

  static List<OperationRecord> open(Tables tables, String runId) {
    return tables.operations().of(runId).stream()
        .filter(operation -> !operation.hasEnded())
        .toList();
  }

  private List<AttemptRecord> attempts(Tables tables) {
    return open(tables, runId).stream()
        .flatMap(operation -> tables.attempts().of(runId, operation.number()).stream())
        .map(Attempts.Numbered::record)
        .toList();
  }

  private <T> void sideBySide(List<T> things, Consumer<T> work) {
    List<CompletableFuture<T>> jobs = new ArrayList<>();
    for (T thing : things) {
      jobs.add(
          session
              .jobs()
              .start(
                  new Object(),
                  () -> {
                    work.accept(thing);
                    return thing;
                  }));
    }
    jobs.forEach(CompletableFuture::join);
  }
}
