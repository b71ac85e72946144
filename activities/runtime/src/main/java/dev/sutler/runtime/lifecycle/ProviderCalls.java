package dev.sutler.runtime.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.failure.RetryableException;
import dev.sutler.runtime.document.Milestone;
import dev.sutler.runtime.document.Milestone.What;
import dev.sutler.runtime.document.OperationRecord;
import dev.sutler.runtime.document.RunDiagnostics;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.signal.SignalBindings;
import dev.sutler.runtime.table.SignalRecords;
import dev.sutler.runtime.transaction.FencedRunWriter;
import dev.sutler.runtime.transaction.StackTransaction;
import dev.sutler.runtime.transaction.TaintCause;
import dev.sutler.schemas.EventType;
import dev.sutler.store.sql.StoreException;
import dev.sutler.terraform.apply.Applier;
import dev.sutler.terraform.apply.ApplyResult;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Has providers create, update and destroy instances. A call with an effect is written down first.
 */
public final class ProviderCalls {

  private static final Duration STORE_PAUSE = Duration.ofMillis(500);

  private final RunSession session;
  private final FencedRunWriter writer;
  private final Applier applier;
  private final int number;
  private final Operation operation;

  /** The calls for the operation that has this number in the run's plan. */
  public ProviderCalls(RunSession session, int number) {
    this.session = session;
    this.writer = session.writer();
    this.applier = session.apply().applier();
    this.number = number;
    this.operation = session.apply().operation(number);
  }

  /**
   * Makes the operation's one call to its provider, unless that has been made.
   *
   * @throws NonRetryableException if it failed, now or before
   */
  public void call() throws InterruptedException {
    boolean stepsFollow = false;
    try {
      Optional<OperationRecord> earlier = writer.operation(number);
      OperationRecord record = earlier.filter(this::isAnswered).orElse(null);
      if (record == null) {
        refuseIfAddressIsTaken();
        session.slots().take(number);
        record = callNow(earlier);
      }
      if (record.error() != null) {
        throw new NonRetryableException(record.error());
      }
      stepsFollow = !record.hasEnded();
    } finally {
      if (!stepsFollow) {
        session.slots().release(number);
      }
    }
  }

  /** Whether the operation makes nothing but a record, which takes no time and has no effect. */
  static boolean onlyRecords(RunSession session, Operation operation) {
    return operation.kind() == Operation.Kind.CREATE
        && session.apply().applier().onlyRecords(operation);
  }

  /** Notes the instance's status, and changes it to what is now being done to it. */
  static OperationRecord firstRecord(
      StackTransaction transaction, int number, Operation operation) {
    Optional<Instance> instance = transaction.instance(operation.instanceId());
    if (operation.kind() == Operation.Kind.DESTROY) {
      transaction.save(instance.orElseThrow().withStatus(InstanceStatus.DESTROYING));
    } else if (operation.kind() == Operation.Kind.REPAIR) {
      transaction.save(instance.orElseThrow().withStatus(InstanceStatus.PROVISIONING));
    }
    InstanceStatus before = instance.map(Instance::status).orElse(null);
    return new OperationRecord(
        number,
        operation.kind(),
        operation.instanceId(),
        before,
        OperationRecord.Progress.RUNNING_STEPS,
        false,
        null,
        null);
  }

  /** A block's creates begin even if some of its destroys have failed. */
  private void refuseIfAddressIsTaken() {
    if (operation.kind() != Operation.Kind.CREATE || operation.deposes() != null) {
      return;
    }
    for (Operation destroy :
        session.apply().destroys().getOrDefault(operation.address(), List.of())) {
      if (writer
          .instance(destroy.instanceId())
          .filter(instance -> instance.deposedKey() == null)
          .isPresent()) {
        throw new NonRetryableException(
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
      return writer.writeAndGet(
          transaction -> unanswered(transaction, earlier.get(), "its worker was lost", ""));
    }
    Instant began = Instant.now();
    Set<String> signals =
        operation.kind() == Operation.Kind.CREATE || operation.kind() == Operation.Kind.UPDATE
            ? applier.signalsOf(operation)
            : Set.of();
    if (!signals.isEmpty()) {
      writer.write(transaction -> SignalBindings.bind(transaction, operation, signals));
    }
    if (onlyRecords(session, operation)) {
      ApplyResult result = applier.create(operation);
      return recordAnswer(
          transaction -> answered(transaction, begin(transaction, earlier), result, began));
    }
    OperationRecord record =
        repeatable
            ? writer.writeAndGet(transaction -> writeDown(transaction, earlier, true))
            : writeDownOnce();
    ApplyResult result =
        switch (operation.kind()) {
          case CREATE -> applier.create(operation);
          case UPDATE -> applier.update(operation);
          case REPAIR -> new ApplyResult.Done(stored().withStatus(InstanceStatus.READY));
          case RERUN -> applier.finishRerun(operation, stored());
          case CHECK -> applier.check(operation);
          case READ -> applier.read(operation);
          case DISCARD -> new ApplyResult.Done(stored());
          case DESTROY -> applier.delete(stored());
        };
    if (result instanceof ApplyResult.Lost lost) {
      return recordAnswer(
          transaction ->
              unanswered(
                  transaction,
                  record,
                  "the plugin ended",
                  "\n\n" + writer.masker().safe(lost.message())));
    }
    try {
      return recordAnswer(transaction -> answered(transaction, record, result, began));
    } catch (RetryableException lost) {
      if (operation.kind() == Operation.Kind.CREATE && !repeatable) {
        writer.writeUnfenced(
            transaction -> UnconfirmedCreates.settleLate(transaction, operation, result));
      }
      throw lost;
    }
  }

  private OperationRecord answered(
      StackTransaction transaction, OperationRecord record, ApplyResult result, Instant began) {
    return result instanceof ApplyResult.Done done
        ? succeeded(transaction, record, done.instance(), ProgressText.since(began))
        : failed(transaction, record, (ApplyResult.Failed) result);
  }

  /** The create was begun, and its answer has not reached this worker. */
  private OperationRecord unanswered(
      StackTransaction transaction, OperationRecord record, String because, String pluginOutput) {
    String message =
        transaction
            .instance(operation.instanceId())
            .filter(instance -> instance.status() == InstanceStatus.CREATING)
            .map(instance -> UnconfirmedCreates.mark(transaction, number, instance, because))
            .orElse("Its create ended on a worker that had lost the run. Apply again.");
    OperationRecord failed =
        record.failed(operation.address() + ": " + message + pluginOutput, null);
    transaction.save(failed);
    return failed;
  }

  /**
   * Only this thread knows that the provider has not been called yet. Whoever found the record
   * after a commit whose answer was lost would have to take the create for unconfirmed.
   */
  private OperationRecord writeDownOnce() throws InterruptedException {
    return throughOutages(
        transaction ->
            transaction
                .operation(number)
                .orElseGet(() -> writeDown(transaction, Optional.empty(), false)));
  }

  /** Only this thread has the provider's answer, so it holds on to it through a store's outage. */
  private OperationRecord recordAnswer(Function<StackTransaction, OperationRecord> recording)
      throws InterruptedException {
    return throughOutages(
        transaction ->
            transaction
                .operation(number)
                .filter(this::isAnswered)
                .orElseGet(() -> recording.apply(transaction)));
  }

  private OperationRecord throughOutages(Function<StackTransaction, OperationRecord> work)
      throws InterruptedException {
    for (boolean again = false; ; again = true) {
      try {
        OperationRecord record = writer.writeAndGet(work);
        // The read tells the applier what an earlier try has committed.
        return again ? writer.operation(number).orElse(record) : record;
      } catch (StoreException.Unavailable e) {
        Thread.sleep(STORE_PAUSE.toMillis());
      }
    }
  }

  private OperationRecord writeDown(
      StackTransaction transaction, Optional<OperationRecord> earlier, boolean repeatable) {
    OperationRecord record =
        begin(transaction, earlier)
            .at(
                repeatable
                    ? OperationRecord.Progress.CALLING_PROVIDER
                    : OperationRecord.Progress.CREATING_ONCE);
    transaction.save(record);
    if (operation.kind() == Operation.Kind.CREATE && earlier.isEmpty()) {
      transaction.save(applier.pending(operation));
    }
    return record;
  }

  /** What {@link #writeDown} has in common with a create whose answer commits at once. */
  private OperationRecord begin(StackTransaction transaction, Optional<OperationRecord> earlier) {
    session.refuseIfStopping();
    OperationRecord record = earlier.orElseGet(() -> firstRecord(transaction, number, operation));
    if (operation.kind() == Operation.Kind.CREATE && earlier.isEmpty()) {
      deposed(transaction)
          .ifPresent(old -> transaction.save(old.withDeposedKey(Instance.deposedKeyOf(old.id()))));
    }
    transaction.progress(
        operation.address(),
        ProgressText.beginning(operation.kind()),
        concernsAnObject() ? milestone(What.CALLED) : null);
    return record;
  }

  private OperationRecord succeeded(
      StackTransaction transaction, OperationRecord record, Instance instance, String after) {
    OperationRecord next = record.at(OperationRecord.Progress.DONE);
    String id = transaction.publicView(instance).id();
    String withId = id == null ? "" : " [id=" + id + "]";
    Milestone done = milestone(What.DONE).withId(id);
    switch (operation.kind()) {
      case CREATE -> {
        transaction.created(instance, operation.deposes());
        transaction.progress(
            instance.address(),
            "Created" + after + withId,
            operation.steps().isEmpty() ? done : milestone(What.CREATED).withId(id));
        if (operation.steps().isEmpty()) {
          transaction.announce(EventType.RESOURCE_PROVISIONED, instance);
        } else {
          next = record.counted().at(OperationRecord.Progress.RUNNING_STEPS);
        }
      }
      case UPDATE, REPAIR -> {
        transaction.save(HostPins.withStoredPins(transaction, instance));
        boolean repair = operation.kind() == Operation.Kind.REPAIR;
        transaction.announce(
            repair ? EventType.RESOURCE_PROVISIONED : EventType.RESOURCE_UPDATED, instance);
        transaction.progress(
            instance.address(), (repair ? "Repaired" : "Updated") + after + withId, done);
      }
      case RERUN -> {
        transaction.save(HostPins.withStoredPins(transaction, instance));
        transaction.announce(EventType.RESOURCE_PROVISIONED, instance);
        transaction.progress(instance.address(), "Up to date" + withId, done);
      }
      case READ -> {
        transaction.save(instance);
        transaction.progress(instance.address(), "Read" + after + withId, done);
      }
      case DISCARD -> transaction.remove(instance);
      case CHECK -> transaction.progress(instance.address(), "Its conditions hold.");
      case DESTROY -> {
        new SignalRecords(transaction.tables().sql())
            .destroyed(transaction.author().workspaceId(), instance);
        transaction.remove(instance);
        transaction.announce(EventType.RESOURCE_DESTROYED, instance);
        transaction.progress(instance.address(), "Destroyed" + after, milestone(What.DONE));
      }
    }
    transaction.save(next);
    return next;
  }

  private OperationRecord failed(
      StackTransaction transaction, OperationRecord record, ApplyResult.Failed failure) {
    String message = writer.masker().safe(failure.message());
    Instance partial = failure.partial();
    String address = operation.address().toString();
    OperationRecord next =
        record.failed(
            address + ": " + message,
            RunDiagnostics.of(failure.errors(), address, writer.masker()));
    if (operation.kind() != Operation.Kind.CREATE) {
      // A data source that is read for the first time has no instance yet.
      Optional.ofNullable(partial)
          .or(() -> transaction.instance(operation.instanceId()))
          .map(instance -> instance.withStatus(requireNonNull(record.statusBefore())))
          .ifPresent(
              kept -> {
                transaction.save(HostPins.withStoredPins(transaction, kept));
                if (partial != null) {
                  transaction.announce(EventType.RESOURCE_UPDATED, kept);
                }
              });
    } else if (partial == null) {
      transaction.instance(operation.instanceId()).ifPresent(transaction::remove);
      deposed(transaction).ifPresent(old -> transaction.save(old.withDeposedKey(null)));
    } else {
      transaction.created(partial, operation.deposes());
      transaction.taint(partial, TaintCause.of(message));
      next = next.counted();
    }
    transaction.progress(
        operation.address(),
        "Failed: " + message,
        milestone(
            operation.kind() == Operation.Kind.CREATE && partial != null
                ? What.TAINTED
                : What.FAILED));
    transaction.save(next);
    return next;
  }

  private boolean concernsAnObject() {
    return operation.kind() != Operation.Kind.CHECK && operation.kind() != Operation.Kind.DISCARD;
  }

  private Milestone milestone(What what) {
    return Milestone.of(what, number, operation.kind());
  }

  private Optional<Instance> deposed(StackTransaction transaction) {
    return Optional.ofNullable(operation.deposes()).flatMap(transaction::instance);
  }

  private Instance stored() {
    return writer.instance(operation.instanceId()).orElseThrow();
  }
}
