package dev.sutler.activities.run;

import static java.util.Objects.requireNonNull;

import dev.sutler.activities.journal.Entry;
import dev.sutler.activities.journal.TaintCause;
import dev.sutler.activities.lifecycle.Unconfirmed;
import dev.sutler.activities.plan.Operation;
import dev.sutler.activities.provision.Attempt;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.InstanceStatus;
import dev.sutler.activities.store.AttemptRecord;
import dev.sutler.activities.store.Attempts;
import dev.sutler.activities.store.Milestone;
import dev.sutler.activities.store.Milestone.What;
import dev.sutler.activities.store.OperationRecord;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.EventType;
import dev.sutler.workflows.api.AttemptRef;
import dev.sutler.workflows.api.OperationRef;
import java.util.List;
import java.util.function.Predicate;

/** Makes the state true of the operations that a run leaves unfinished. */
final class Settlement {

  private final String runId;
  private final String cause;
  private final Predicate<Attempt> unstopped;

  Settlement(String runId, String cause, Predicate<Attempt> unstopped) {
    this.runId = runId;
    this.cause = cause;
    this.unstopped = unstopped;
  }

  /** Gives each instance the status that is true of it. */
  void settle(Entry entry) {
    for (OperationRecord operation : Unfinished.open(entry.tables(), runId)) {
      entry
          .instance(operation.instanceId())
          .ifPresent(instance -> settle(entry, operation, instance));
    }
  }

  private void settle(Entry entry, OperationRecord operation, Instance instance) {
    if (operation.progress() == OperationRecord.Progress.CREATING_ONCE) {
      if (instance.status() == InstanceStatus.CREATING) {
        entry.save(
            operation.failed(
                instance.address()
                    + ": "
                    + Unconfirmed.mark(entry, operation.number(), instance, cause)));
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
        entry.progress(
            instance.address(),
            "Tainted, as " + cause + " before it was ready.",
            milestone(What.TAINTED, operation));
      }
      case DESTROY -> {
        entry.save(instance.withStatus(requireNonNull(operation.statusBefore())));
        entry.progress(instance.address(), "", milestone(What.FAILED, operation));
      }
      case CHECK, READ, DISCARD -> {}
      case UPDATE ->
          entry.progress(
              instance.address(),
              "Its update may not have finished, as " + cause + ".",
              milestone(What.FAILED, operation));
    }
  }

  private static Milestone milestone(What what, OperationRecord operation) {
    return Milestone.of(what, operation.number(), operation.kind());
  }

  private TaintCause interrupted(
      Entry entry,
      OperationRecord operation,
      Instance instance,
      Attempts.Numbered last,
      Attempt attempt) {
    String provisioner = attempt.step().action().provisioner();
    String why =
        unstopped.test(attempt)
            ? cause + "; the command could not be stopped, and may still be running"
            : cause;
    boolean hook = operation.kind() == Operation.Kind.DESTROY;
    entry.announce(
        EventType.STEP_FAILED,
        instance.address(),
        new Detail.Step(instance.id(), last.step(), provisioner, hook, last.attempt(), why, null));
    entry.progress(
        instance.address(),
        "%s %d was interrupted: %s.".formatted(hook ? "Hook" : "Step", last.step(), why),
        milestone(What.STEP_FAILED, operation));
    AttemptRef ref =
        new AttemptRef(
            new OperationRef(runId, operation.number(), instance.address().toString()),
            last.step(),
            last.attempt());
    return new TaintCause(
        why, false, last.step(), provisioner, null, entry.tables().attempts().output(ref).tail());
  }
}
