package dev.sutler.activities.run;

import static java.util.Objects.requireNonNull;

import dev.sutler.activities.journal.Entry;
import dev.sutler.activities.journal.TaintCause;
import dev.sutler.activities.lifecycle.Unconfirmed;
import dev.sutler.activities.lifecycle.Visits;
import dev.sutler.activities.plan.Operation;
import dev.sutler.activities.provision.Attempt;
import dev.sutler.activities.provision.Visit;
import dev.sutler.activities.session.RunSession;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.InstanceStatus;
import dev.sutler.activities.store.AttemptRecord;
import dev.sutler.activities.store.Attempts;
import dev.sutler.activities.store.OperationRecord;
import dev.sutler.activities.store.Tables;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.RunStatus;
import dev.sutler.workflows.api.AttemptRef;
import dev.sutler.workflows.api.OperationRef;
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
    for (OperationRecord operation : open(entry.tables())) {
      entry
          .instance(operation.instanceId())
          .ifPresent(instance -> settle(entry, operation, instance));
    }
  }

  private void settle(Entry entry, OperationRecord operation, Instance instance) {
    if (operation.progress() == OperationRecord.Progress.CREATING_ONCE) {
      if (instance.status() == InstanceStatus.CREATING) {
        entry.save(
            operation.failed(instance.address() + ": " + Unconfirmed.mark(entry, instance, cause)));
      }
      return;
    }
    List<Attempts.Numbered> attempts = entry.tables().attempts().of(runId, operation.number());
    Attempts.Numbered last = attempts.isEmpty() ? null : attempts.get(attempts.size() - 1);
    TaintCause why = TaintCause.of(cause);
    if (last != null && last.record() instanceof AttemptRecord.Started started) {
      why = interrupted(entry, operation, instance, last, started.attempt());
    }
    switch (operation.kind()) {
      case CREATE, REPAIR -> {
        entry.taint(instance, why);
        entry.progress(instance.address(), "Tainted, as " + cause + " before it was ready.");
      }
      case DESTROY -> entry.save(instance.withStatus(requireNonNull(operation.statusBefore())));
      case CHECK, READ, DISCARD -> {}
      case UPDATE ->
          entry.progress(instance.address(), "Its update may not have finished, as " + cause + ".");
    }
  }

  private TaintCause interrupted(
      Entry entry,
      OperationRecord operation,
      Instance instance,
      Attempts.Numbered last,
      Attempt attempt) {
    String provisioner = attempt.step().action().provisioner();
    String why =
        unstopped.contains(attempt)
            ? cause + "; the command could not be stopped, and may still be running"
            : cause;
    boolean hook = operation.kind() == Operation.Kind.DESTROY;
    entry.announce(
        EventType.STEP_FAILED,
        instance.address(),
        new Detail.Step(instance.id(), last.step(), provisioner, hook, last.attempt(), why, null));
    entry.progress(
        instance.address(),
        "%s %d was interrupted: %s.".formatted(hook ? "Hook" : "Step", last.step(), why));
    AttemptRef ref =
        new AttemptRef(
            new OperationRef(runId, operation.number(), instance.address().toString()),
            last.step(),
            last.attempt());
    return new TaintCause(
        why, false, last.step(), provisioner, null, entry.tables().attempts().output(ref).tail());
  }

  private List<OperationRecord> open(Tables tables) {
    return tables.operations().of(runId).stream()
        .filter(operation -> !operation.hasEnded())
        .toList();
  }

  private List<AttemptRecord> attempts(Tables tables) {
    return open(tables).stream()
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
