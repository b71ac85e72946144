package dev.sutler.activities.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.sutler.activities.apply.Applier;
import dev.sutler.activities.apply.ApplyResult;
import dev.sutler.activities.journal.Entry;
import dev.sutler.activities.journal.Journal;
import dev.sutler.activities.journal.NotNow;
import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.journal.TaintCause;
import dev.sutler.activities.plan.Operation;
import dev.sutler.activities.session.RunSession;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.InstanceStatus;
import dev.sutler.activities.store.Milestone;
import dev.sutler.activities.store.Milestone.What;
import dev.sutler.activities.store.OperationRecord;
import dev.sutler.activities.store.StoreException;
import dev.sutler.activities.store.Tables;
import dev.sutler.schemas.EventType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Has providers create, update and destroy instances. A call with an effect is written down first.
 */
public final class ProviderCalls {

  private static final Duration STORE_PAUSE = Duration.ofMillis(500);

  private final RunSession session;
  private final Journal journal;
  private final Applier applier;
  private final int number;
  private final Operation operation;

  /** The calls for the operation that has this number in the run's plan. */
  public ProviderCalls(RunSession session, int number) {
    this.session = session;
    this.journal = session.journal();
    this.applier = session.changes().applier();
    this.number = number;
    this.operation = session.changes().operation(number);
  }

  /**
   * Makes the operation's one call to its provider, unless that has been made.
   *
   * @throws Refusal if it failed, now or before
   */
  public void call() throws InterruptedException {
    boolean stepsFollow = false;
    try {
      Optional<OperationRecord> earlier = journal.read(this::recordIn);
      OperationRecord record = earlier.filter(this::isAnswered).orElse(null);
      if (record == null) {
        refuseIfAddressIsTaken();
        session.takeSlot(number);
        record = callNow(earlier);
      }
      if (record.error() != null) {
        throw new Refusal(record.error());
      }
      stepsFollow = !record.hasEnded();
    } finally {
      if (!stepsFollow) {
        session.releaseSlot(number);
      }
    }
  }

  /** Whether the operation makes nothing but a record, which takes no time and has no effect. */
  static boolean onlyRecords(RunSession session, Operation operation) {
    return operation.kind() == Operation.Kind.CREATE
        && session.changes().applier().onlyRecords(operation);
  }

  /** A block's creates begin even if some of its destroys have failed. */
  private void refuseIfAddressIsTaken() {
    if (operation.kind() != Operation.Kind.CREATE || operation.deposes() != null) {
      return;
    }
    for (Operation destroy :
        session.changes().destroys().getOrDefault(operation.address(), List.of())) {
      Optional<Instance> old =
          journal.read(
              tables -> tables.stacks().instance(journal.author().stack(), destroy.instanceId()));
      if (old.filter(instance -> instance.deposedKey() == null).isPresent()) {
        throw new Refusal(
            operation.address() + " is not replaced, as the old instance was not destroyed.");
      }
    }
  }

  private boolean isAnswered(OperationRecord record) {
    return record.hasEnded()
        || (operation.kind() == Operation.Kind.CREATE
            && record.progress() == OperationRecord.Progress.RUNNING_STEPS);
  }

  private OperationRecord callNow(Optional<OperationRecord> earlier) throws InterruptedException {
    boolean repeatable =
        operation.kind() != Operation.Kind.CREATE || applier.repeatsCreateSafely(operation);
    if (earlier.isPresent() && !repeatable) {
      return journal.writeAndGet(
          entry -> cutShort(entry, earlier.get(), "its worker was lost", ""));
    }
    Instant began = Instant.now();
    if (onlyRecords(session, operation)) {
      ApplyResult result = applier.create(operation);
      return keep(entry -> answered(entry, writeDown(entry, earlier, true), result, began));
    }
    OperationRecord record = journal.writeAndGet(entry -> writeDown(entry, earlier, repeatable));
    ApplyResult result =
        switch (operation.kind()) {
          case CREATE -> applier.create(operation);
          case UPDATE -> applier.update(operation);
          case REPAIR -> new ApplyResult.Done(stored().withStatus(InstanceStatus.READY));
          case CHECK -> applier.check(operation);
          case READ -> applier.read(operation);
          case DISCARD -> new ApplyResult.Done(stored());
          case DESTROY -> applier.delete(stored());
        };
    if (result instanceof ApplyResult.Lost lost) {
      return keep(
          entry ->
              cutShort(
                  entry,
                  record,
                  "the plugin ended",
                  "\n\n" + journal.masker().safe(lost.message())));
    }
    try {
      return keep(entry -> answered(entry, record, result, began));
    } catch (NotNow lost) {
      if (operation.kind() == Operation.Kind.CREATE && !repeatable) {
        journal.writeUnfenced(entry -> Unconfirmed.settleLate(entry, operation, result));
      }
      throw lost;
    }
  }

  private OperationRecord answered(
      Entry entry, OperationRecord record, ApplyResult result, Instant began) {
    return result instanceof ApplyResult.Done done
        ? succeeded(entry, record, done.instance(), Wording.since(began))
        : failed(entry, record, (ApplyResult.Failed) result);
  }

  /** The create was begun, and its answer has not reached this worker. */
  private OperationRecord cutShort(
      Entry entry, OperationRecord record, String because, String lastWords) {
    String message =
        entry
            .instance(operation.instanceId())
            .filter(instance -> instance.status() == InstanceStatus.CREATING)
            .map(instance -> Unconfirmed.mark(entry, number, instance, because))
            .orElse("Its create ended on a worker that had lost the run. Apply again.");
    OperationRecord failed = record.failed(operation.address() + ": " + message + lastWords);
    entry.save(failed);
    return failed;
  }

  /**
   * Only this thread has the provider's answer, so it holds on to it through an outage of the
   * store.
   */
  private OperationRecord keep(Function<Entry, OperationRecord> recording)
      throws InterruptedException {
    while (true) {
      try {
        return journal.writeAndGet(
            entry ->
                recordIn(entry.tables())
                    .filter(this::isAnswered)
                    .orElseGet(() -> recording.apply(entry)));
      } catch (StoreException.Unavailable e) {
        Thread.sleep(STORE_PAUSE.toMillis());
      }
    }
  }

  private Optional<OperationRecord> recordIn(Tables tables) {
    return tables.operations().find(journal.author().runId(), number);
  }

  private OperationRecord writeDown(
      Entry entry, Optional<OperationRecord> earlier, boolean repeatable) {
    session.refuseIfStopping();
    OperationRecord record =
        earlier
            .orElseGet(() -> Beginnings.of(entry, number, operation))
            .at(
                repeatable
                    ? OperationRecord.Progress.CALLING_PROVIDER
                    : OperationRecord.Progress.CREATING_ONCE);
    entry.save(record);
    if (operation.kind() == Operation.Kind.CREATE && earlier.isEmpty()) {
      deposed(entry)
          .ifPresent(old -> entry.save(old.withDeposedKey(Instance.deposedKeyOf(old.id()))));
      entry.save(applier.pending(operation));
    }
    entry.progress(
        operation.address(),
        Wording.beginning(operation.kind()),
        concernsAnObject() ? milestone(What.CALLED) : null);
    return record;
  }

  private OperationRecord succeeded(
      Entry entry, OperationRecord record, Instance instance, String after) {
    OperationRecord next = record.at(OperationRecord.Progress.DONE);
    String id = entry.publicView(instance).id();
    String withId = id == null ? "" : " [id=" + id + "]";
    Milestone done = milestone(What.DONE).withId(id);
    switch (operation.kind()) {
      case CREATE -> {
        created(entry, instance);
        entry.progress(
            instance.address(),
            "Created" + after + withId,
            operation.steps().isEmpty() ? done : milestone(What.CREATED).withId(id));
        if (operation.steps().isEmpty()) {
          entry.announce(EventType.RESOURCE_PROVISIONED, instance);
        } else {
          next = record.counted().at(OperationRecord.Progress.RUNNING_STEPS);
        }
      }
      case UPDATE, REPAIR -> {
        entry.save(instance);
        boolean repair = operation.kind() == Operation.Kind.REPAIR;
        entry.announce(
            repair ? EventType.RESOURCE_PROVISIONED : EventType.RESOURCE_UPDATED, instance);
        entry.progress(
            instance.address(), (repair ? "Repaired" : "Updated") + after + withId, done);
      }
      case READ -> {
        entry.save(instance);
        entry.progress(instance.address(), "Read" + after + withId, done);
      }
      case DISCARD -> entry.remove(instance);
      case CHECK -> entry.progress(instance.address(), "Its conditions hold.");
      case DESTROY -> {
        entry.remove(instance);
        entry.announce(EventType.RESOURCE_DESTROYED, instance);
        entry.progress(instance.address(), "Destroyed" + after, milestone(What.DONE));
      }
    }
    entry.save(next);
    return next;
  }

  private OperationRecord failed(Entry entry, OperationRecord record, ApplyResult.Failed failure) {
    String message = journal.masker().safe(failure.message());
    Instance partial = failure.partial();
    OperationRecord next = record.failed(operation.address() + ": " + message);
    if (operation.kind() != Operation.Kind.CREATE) {
      // A data source that is read for the first time has no instance yet.
      Optional.ofNullable(partial)
          .or(() -> entry.instance(operation.instanceId()))
          .map(instance -> instance.withStatus(requireNonNull(record.statusBefore())))
          .ifPresent(
              kept -> {
                entry.save(kept);
                if (partial != null) {
                  entry.announce(EventType.RESOURCE_UPDATED, kept);
                }
              });
    } else if (partial == null) {
      entry.instance(operation.instanceId()).ifPresent(entry::remove);
      deposed(entry).ifPresent(old -> entry.save(old.withDeposedKey(null)));
    } else {
      created(entry, partial);
      entry.taint(partial, TaintCause.of(message));
      next = next.counted();
    }
    entry.progress(
        operation.address(),
        "Failed: " + message,
        milestone(
            operation.kind() == Operation.Kind.CREATE && partial != null
                ? What.TAINTED
                : What.FAILED));
    entry.save(next);
    return next;
  }

  private boolean concernsAnObject() {
    return operation.kind() != Operation.Kind.CHECK && operation.kind() != Operation.Kind.DISCARD;
  }

  private Milestone milestone(What what) {
    return Milestone.of(what, number, operation.kind());
  }

  private void created(Entry entry, Instance instance) {
    entry.save(instance);
    entry.announce(
        EventType.RESOURCE_CREATED,
        instance.address(),
        entry.publicView(instance).resource(operation.deposes(), null));
  }

  private Optional<Instance> deposed(Entry entry) {
    return Optional.ofNullable(operation.deposes()).flatMap(entry::instance);
  }

  private Instance stored() {
    return journal
        .read(tables -> tables.stacks().instance(journal.author().stack(), operation.instanceId()))
        .orElseThrow();
  }
}
