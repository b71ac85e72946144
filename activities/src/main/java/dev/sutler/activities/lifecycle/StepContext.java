package dev.sutler.activities.lifecycle;

import dev.sutler.activities.journal.Entry;
import dev.sutler.activities.journal.Journal;
import dev.sutler.activities.output.Masker;
import dev.sutler.activities.plan.Operation;
import dev.sutler.activities.plan.PlannedStep;
import dev.sutler.activities.session.RunSession;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.step.Step;
import dev.sutler.activities.store.AttemptRecord;
import dev.sutler.activities.store.Milestone;
import dev.sutler.activities.store.Milestone.What;
import dev.sutler.activities.store.OperationRecord;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.EventType;
import dev.sutler.workflows.api.AttemptRef;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One attempt's place in the plan. */
record StepContext(RunSession session, AttemptRef ref, Operation operation, PlannedStep planned) {

  static StepContext of(RunSession session, AttemptRef ref) {
    Operation operation = session.changes().operation(ref.operation().operation());
    PlannedStep planned =
        operation.steps().stream()
            .filter(step -> step.number() == ref.step())
            .findFirst()
            .orElseThrow();
    return new StepContext(session, ref, operation, planned);
  }

  Journal journal() {
    return session.journal();
  }

  int number() {
    return ref.operation().operation();
  }

  boolean isHook() {
    return operation.kind() == Operation.Kind.DESTROY;
  }

  /** Whether the instance is ready once this step is behind it. */
  boolean makesReady() {
    return !isHook() && isLast();
  }

  boolean isFirst() {
    return ref.attempt() == 1 && planned.equals(operation.steps().get(0));
  }

  boolean isLast() {
    return planned.equals(operation.steps().get(operation.steps().size() - 1));
  }

  /** Such as "Step 2 (remote-exec)". */
  String name() {
    return "%s %d (%s)"
        .formatted(isHook() ? "Destroy hook" : "Step", planned.number(), planned.provisioner());
  }

  Optional<AttemptRecord> stored() {
    return journal().read(tables -> tables.attempts().find(ref));
  }

  Instance instance() {
    return journal()
        .read(tables -> tables.stacks().instance(session.run().stack(), operation.instanceId()))
        .orElseThrow();
  }

  /** The operation's record, which a repair's or a destroy's first step makes. */
  OperationRecord begin(Entry entry) {
    return entry
        .tables()
        .operations()
        .find(ref.operation().runId(), number())
        .orElseGet(
            () -> {
              OperationRecord record = Beginnings.of(entry, number(), operation);
              entry.save(record);
              return record;
            });
  }

  void announce(Entry entry, EventType type, @Nullable String cause, @Nullable Integer exitCode) {
    entry.announce(
        type,
        operation.address(),
        new Detail.Step(
            operation.instanceId(),
            planned.number(),
            planned.provisioner(),
            isHook(),
            ref.attempt(),
            cause,
            exitCode));
  }

  void progress(Entry entry, String text) {
    entry.progress(operation.address(), text);
  }

  void progress(Entry entry, String text, Milestone milestone) {
    entry.progress(operation.address(), text, milestone);
  }

  /** A milestone of the operation as a whole. */
  Milestone ofOperation(What what) {
    return Milestone.of(what, number(), operation.kind());
  }

  /** A milestone of this attempt. */
  Milestone ofAttempt(What what) {
    int last = operation.steps().get(operation.steps().size() - 1).number();
    return ofOperation(what)
        .at(
            new Milestone.Position(
                planned.provisioner(),
                planned.number(),
                last,
                ref.attempt(),
                Math.max(ref.attempt(), planned.attempts())));
  }

  Masker masker(Step step) {
    return journal().masker().with(step.secrets());
  }
}
