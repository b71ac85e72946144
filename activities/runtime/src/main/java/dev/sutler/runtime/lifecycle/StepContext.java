package dev.sutler.runtime.lifecycle;

import dev.sutler.base.digest.Digest;
import dev.sutler.base.masking.Masker;
import dev.sutler.base.step.Step;
import dev.sutler.provisioner.attempt.ExecutionTarget;
import dev.sutler.runtime.document.AttemptRecord;
import dev.sutler.runtime.document.Milestone;
import dev.sutler.runtime.document.Milestone.What;
import dev.sutler.runtime.document.OperationRecord;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.transaction.FencedRunWriter;
import dev.sutler.runtime.transaction.StackTransaction;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.EventType;
import dev.sutler.terraform.apply.StepRecorder;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.PlannedStep;
import dev.sutler.terraform.state.Instance;
import dev.sutler.workflows.api.AttemptRef;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One attempt's place in the plan. */
record StepContext(RunSession session, AttemptRef ref, Operation operation, PlannedStep planned) {

  static StepContext of(RunSession session, AttemptRef ref) {
    Operation operation = session.apply().operation(ref.operation().operation());
    PlannedStep planned =
        operation.steps().stream()
            .filter(step -> step.number() == ref.step())
            .findFirst()
            .orElseThrow();
    return new StepContext(session, ref, operation, planned);
  }

  FencedRunWriter writer() {
    return session.writer();
  }

  int number() {
    return ref.operation().operation();
  }

  boolean isHook() {
    return operation.kind() == Operation.Kind.DESTROY;
  }

  boolean isRerun() {
    return operation.kind() == Operation.Kind.RERUN;
  }

  /** Whether the instance is ready once this step is behind it. */
  boolean makesReady() {
    return !isHook() && !isRerun() && isLast();
  }

  boolean isFirst() {
    return ref.attempt() == 1 && planned.equals(operation.steps().get(0));
  }

  boolean isLast() {
    return planned.equals(operation.steps().get(operation.steps().size() - 1));
  }

  /** Whether a remote step comes next, or the removal of the targets' folders. */
  boolean isFollowedByRemoteWork() {
    if (isLast()) {
      return true;
    }
    PlannedStep next = operation.steps().get(operation.steps().indexOf(planned) + 1);
    return !next.provisioner().equals("local-exec") && !next.waitsForSignal();
  }

  /** Such as "Step 2 (remote-exec)". */
  String name() {
    return "%s %d (%s)"
        .formatted(isHook() ? "Destroy hook" : "Step", planned.number(), planned.provisioner());
  }

  /** Names this run of the step on this instance, the same for each of its attempts. */
  String execution() {
    Digest digest = new Digest();
    digest.add(session.run().executionId(), operation.instanceId(), planned.number());
    return digest.finish().substring(0, 24);
  }

  Optional<AttemptRecord> stored() {
    return writer().lookUp(tables -> tables.attempts().find(ref));
  }

  /** All attempts of this operation so far. */
  List<AttemptRecord> attempts() {
    return writer().lookUp(tables -> tables.attempts().of(ref.operation().runId(), number()));
  }

  List<ExecutionTarget> targets() {
    return ExecutionTargets.of(attempts());
  }

  /** A create that only makes a record rides on the instance's first attempt. */
  void createIfOnlyRecord() throws InterruptedException {
    if (isFirst() && ProviderCalls.onlyRecords(session, operation)) {
      new ProviderCalls(session, number()).call();
    }
  }

  /** A worker that is letting the run go will not try a host again, so the next one has to. */
  void leaveHostsIfDone(AttemptRecord.Ended ended) {
    if (ended.stops() || (ended.goesOn() && isLast())) {
      for (ExecutionTarget target : isFirst() ? ExecutionTargets.of(List.of(ended)) : targets()) {
        if (!session.provisioners().cleanUp(target)) {
          session.refuseIfStopping();
        }
      }
    }
  }

  Instance instance() {
    return writer().instance(operation.instanceId()).orElseThrow();
  }

  StepRecorder recorder() {
    return session.apply().applier().recorder(operation);
  }

  /** Writes down that the step is under way. One that runs again is owed until it has been done. */
  OperationRecord begin(StackTransaction transaction) {
    OperationRecord record = operationRecord(transaction);
    if (planned.rerun() != null) {
      Instance instance = transaction.instance(operation.instanceId()).orElseThrow();
      Instance owing = recorder().beginning(instance, planned);
      if (!owing.equals(instance)) {
        transaction.save(owing);
      }
    }
    return record;
  }

  /** The operation's record, which the first step makes unless a create has. */
  OperationRecord operationRecord(StackTransaction transaction) {
    return transaction
        .operation(number())
        .orElseGet(
            () -> {
              OperationRecord record = ProviderCalls.firstRecord(transaction, number(), operation);
              transaction.save(record);
              return record;
            });
  }

  /** Announces an event of this attempt that is no failure. */
  void announce(StackTransaction transaction, EventType type) {
    transaction.announce(type, operation.address(), detail(null, null, null, false));
  }

  Detail.Step detail(
      @Nullable String cause, @Nullable Integer exitCode, @Nullable String host, boolean failsRun) {
    return new Detail.Step(
        operation.instanceId(),
        planned.number(),
        planned.provisioner(),
        isHook(),
        isRerun(),
        ref.attempt(),
        cause,
        exitCode,
        host,
        planned.label(),
        failsRun);
  }

  void progress(StackTransaction transaction, String text) {
    transaction.progress(operation.address(), text);
  }

  void progress(StackTransaction transaction, String text, Milestone milestone) {
    transaction.progress(operation.address(), text, milestone);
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
    return writer().masker().with(step.secrets());
  }
}
