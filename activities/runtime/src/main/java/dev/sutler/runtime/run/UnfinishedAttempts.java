package dev.sutler.runtime.run;

import dev.sutler.provisioner.attempt.Attempt;
import dev.sutler.provisioner.attempt.ExecutionTarget;
import dev.sutler.runtime.document.AttemptRecord;
import dev.sutler.runtime.lifecycle.ExecutionTargets;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.table.Tables;
import dev.sutler.schemas.RunStatus;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Stops the attempts of a run that is ending, and clears up after them. */
final class UnfinishedAttempts {

  private final RunSession session;
  private final String runId;
  private final String cause;
  private final Set<Attempt> unstopped = ConcurrentHashMap.newKeySet();
  private boolean foundAny = true;

  UnfinishedAttempts(RunSession session, RunStatus status) {
    this.session = session;
    this.runId = session.run().id();
    this.cause = status == RunStatus.FAILED ? "the run failed" : "the run was " + status;
  }

  /** Kills every attempt that may be running, all at once. */
  void stop() {
    // Read under the write lock, so that an attempt whose start is just being committed is seen.
    List<AttemptRecord> attempts =
        session.writer().writeAndGet(transaction -> attempts(transaction.tables()));
    foundAny = !attempts.isEmpty();
    List<AttemptRecord.Started> started =
        attempts.stream()
            .filter(AttemptRecord.Started.class::isInstance)
            .map(AttemptRecord.Started.class::cast)
            .toList();
    inParallel(
        started,
        one -> {
          if (!one.isWithinReachOf(session.runEnvironment().worker().disk())
              || !session.provisioners().stop(one.attempt())) {
            unstopped.add(one.attempt());
          }
        });
  }

  /** Clears away what the attempts left, except on the hosts that have just failed to answer. */
  void leaveHosts() {
    if (!foundAny) {
      return;
    }
    Set<String> silent =
        unstopped.stream().map(attempt -> attempt.target().id()).collect(Collectors.toSet());
    List<ExecutionTarget> targets = ExecutionTargets.of(session.writer().read(this::attempts));
    inParallel(
        targets.stream().filter(target -> !silent.contains(target.id())).toList(),
        target -> session.provisioners().cleanUp(target));
  }

  /** What is to be recorded of the operations, now that their attempts have been stopped. */
  UnfinishedOperations operations() {
    return new UnfinishedOperations(runId, cause, unstopped::contains);
  }

  private List<AttemptRecord> attempts(Tables tables) {
    return tables.attempts().ofUnfinished(runId);
  }

  private <T> void inParallel(List<T> things, Consumer<T> work) {
    things.stream()
        .map(
            thing ->
                session.jobs().start(new Object(), Executors.callable(() -> work.accept(thing))))
        .toList()
        .forEach(CompletableFuture::join);
  }
}
