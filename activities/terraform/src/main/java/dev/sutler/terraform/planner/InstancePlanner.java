package dev.sutler.terraform.planner;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Marks;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValuePath;
import dev.sutler.terraform.graph.BlockRelations;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.ChangeAction;
import dev.sutler.terraform.plan.ChangeReason;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.PlanOptions;
import dev.sutler.terraform.plan.PlannedStep;
import dev.sutler.terraform.plan.RemainingWork;
import dev.sutler.terraform.provider.Provider;
import dev.sutler.terraform.scope.IgnoredChanges;
import dev.sutler.terraform.scope.ResourceBlock;
import dev.sutler.terraform.scope.RunScope;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.terraform.state.StepRecord;
import dev.sutler.terraform.step.DestroyHooks;
import dev.sutler.terraform.step.StepDefinition;
import dev.sutler.terraform.step.StepEvaluator;
import dev.sutler.terraform.step.StepScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides what happens to the instances that one block asks for. */
final class InstancePlanner {
  /**
   * What the planners of all blocks share.
   *
   * @param drift as {@link Planner#plan} takes it
   * @param scope the objects as they will be, to which each planned instance is added
   */
  record Shared(
      PlanOptions options,
      Map<InstanceAddress, ChangeReason> replace,
      Map<String, String> drift,
      RepairLimits limits,
      RunScope scope,
      DestroyPlanner destroyPlanner,
      BlockRelations relations,
      ReplaceTriggers triggers,
      UpstreamWork upstream,
      NewObjects newObjects,
      Diagnostics diagnostics) {}

  private final ResourceBlock block;
  private final Shared shared;
  private final DestroyHooks hooks = new DestroyHooks();

  InstancePlanner(ResourceBlock block, Shared shared) {
    this.block = block;
    this.shared = shared;
  }

  /** Lets repeatable steps that name their own block see the instances that are planned later. */
  void foresee(List<InstanceAddress> addresses, Map<InstanceAddress, Instance> current) {
    if (block.steps().anyRepeatable()) {
      for (InstanceAddress address : addresses) {
        shared.scope().put(address, Value.unknown());
        Optional.ofNullable(current.get(address)).ifPresent(shared.scope()::put);
      }
    }
  }

  InstanceDecision plan(InstanceAddress address, @Nullable Instance prior) {
    boolean settledBefore = block.requirePreconditions(address, shared.scope());
    InstanceDecision decision = decide(address, prior);
    shared.triggers().note(decision.change());
    boolean settledAfter =
        block.requirePostconditions(
            address, shared.scope().in(address, shared.scope().objectAt(address)));
    List<Operation> operations = new ArrayList<>(decision.operations());
    // A create judges the preconditions itself.
    if (settledAfter && (settledBefore || decision.change().action().creates())) {
      return decision;
    }
    String id =
        operations.isEmpty()
            ? Objects.requireNonNull(prior).id()
            : operations.get(operations.size() - 1).instanceId();
    operations.add(new Operation(Operation.Kind.CHECK, address, id, null, List.of()));
    return new InstanceDecision(decision.change(), operations, decision.record());
  }

  private InstanceDecision decide(InstanceAddress address, @Nullable Instance prior) {
    Value configuration =
        block.configuration(shared.scope().in(address), shared.scope().providers());
    if (prior == null) {
      return create(address, configuration, null, List.of());
    }
    boolean tainted = prior.status().countsAsTainted();
    if (prior.object().partial() && (tainted || prior.attributes().isNull())) {
      return replace(prior, configuration, ChangeReason.TAINTED, List.of());
    }
    // What the failed run made stays, even if a mended file or the time has changed its arguments.
    if (shared.limits().needs(address, RemainingWork.Need.STEPS)) {
      return keep(prior, prior.attributes());
    }

    Value heeded = IgnoredChanges.configuration(block, prior.attributes(), configuration);
    Provider.Planned planned = block.plan(prior.object(), heeded, shared.scope());
    boolean begun = shared.limits().needs(address, RemainingWork.Need.REPLACEMENT);
    if (tainted && (begun || !shared.options().repair())) {
      return replace(prior, configuration, ChangeReason.TAINTED, planned.requiresReplace());
    }
    if (begun || shared.replace().containsKey(address)) {
      ChangeReason reason = shared.replace().getOrDefault(address, ChangeReason.REQUESTED);
      return replace(prior, configuration, reason, planned.requiresReplace());
    }
    if (shared.triggers().replace(block, address, shared.scope())) {
      return replace(prior, configuration, ChangeReason.TRIGGERED, planned.requiresReplace());
    }
    if (!planned.requiresReplace().isEmpty()) {
      return replace(prior, configuration, ChangeReason.CANNOT_UPDATE, planned.requiresReplace());
    }
    Value after = block.type().schema().mark(planned.object().attributes(), heeded);
    return keep(withRemoteSecrets(prior, after), after);
  }

  /**
   * Terraform does not mark another state's secrets, so that an object gains those is no change.
   */
  private Instance withRemoteSecrets(Instance prior, Value after) {
    return after.contains(Mark.REMOTE_SECRET)
            && after.deepUnmarked().equals(prior.attributes().deepUnmarked())
        ? prior.withObject(
            block
                .type()
                .object(Provider.Snapshot.of(prior.object()), after, prior.object().partial()))
        : prior;
  }

  private InstanceDecision replace(
      Instance prior, Value configuration, ChangeReason reason, List<ValuePath> forcing) {
    return create(
        prior.address(), configuration, shared.destroyPlanner().destroy(prior, reason), forcing);
  }

  private InstanceDecision create(
      InstanceAddress address,
      Value configuration,
      @Nullable InstanceDecision retired,
      List<ValuePath> forcing) {
    Provider.Snapshot planned = block.plan(null, configuration, shared.scope()).object();
    Value after = block.type().schema().mark(planned.attributes(), configuration);
    if (planned.identity() != null) {
      shared.newObjects().identities().put(address.toString(), planned.identity());
    }
    List<PlannedStep> steps =
        steps(number -> true, Map.of(), address, publish(address, after, Map.of(), number -> true));
    String id = UUID.randomUUID().toString();
    if (retired == null) {
      return new InstanceDecision(
          change(address, ChangeAction.CREATE, ChangeReason.NONE, null, after, steps),
          List.of(new Operation(Operation.Kind.CREATE, address, id, null, steps)),
          null);
    }
    boolean createFirst = shared.relations().createsBeforeDestroying(block.address());
    Operation destroy = retired.operations().get(0);
    Change old = retired.change();
    // Terraform plans a tainted object's successor as it does a first object.
    if (old.reason() != ChangeReason.TAINTED) {
      shared
          .newObjects()
          .replacementMarks()
          .put(
              address.toString(),
              Marks.byPath(block.type().schema().withoutWriteOnly(configuration)));
    }
    return new InstanceDecision(
        new Change(
            address,
            null,
            null,
            old.provider(),
            old.schemaVersion(),
            createFirst ? ChangeAction.CREATE_THEN_DELETE : ChangeAction.DELETE_THEN_CREATE,
            old.reason(),
            old.before(),
            after,
            forcing,
            old.taint(),
            steps,
            old.hooks(),
            false,
            null),
        List.of(
            destroy,
            new Operation(
                Operation.Kind.CREATE,
                address,
                id,
                createFirst ? destroy.instanceId() : null,
                steps)),
        retired.record());
  }

  private InstanceDecision keep(Instance stored, Value after) {
    InstanceAddress address = stored.address();
    RerunPlanner.Reruns reruns = new RerunPlanner(block, shared).plan(stored, after);
    Instance prior = reruns.instance();
    boolean repair = prior.status().countsAsTainted();
    int resumed = repair ? firstStepToRepeat(prior, after) : Integer.MAX_VALUE;
    Map<Integer, PlannedStep.Rerun> due = new HashMap<>(reruns.due());
    due.keySet().removeIf(number -> number >= resumed);
    IntPredicate runs = number -> number >= resumed || due.containsKey(number);
    Value self = publish(address, after, prior.provisioning().captured(), runs);
    List<PlannedStep> steps = steps(runs, due, address, self);
    List<Operation> operations = new ArrayList<>();
    Instance record = prior.status() == InstanceStatus.DESTROYING ? prior.established() : prior;
    if (after.equals(prior.attributes())) {
      record =
          block
              .located(block.ordered(record), () -> shared.scope().in(address, self))
              .withHooks(
                  hooks.store(block.steps(), prior.hooks(), shared.scope().in(address, self)));
    } else {
      operations.add(new Operation(Operation.Kind.UPDATE, address, prior.id(), null, List.of()));
    }
    ChangeReason reason = ChangeReason.NONE;
    if (repair) {
      reason = ChangeReason.REPAIR;
    } else if (record.status() == InstanceStatus.OUTDATED) {
      reason = ChangeReason.OUTDATED;
    } else if (operations.isEmpty()
        && steps.isEmpty()
        && new HookCaptures(block, shared.upstream())
            .areStale(prior.hooks(), shared.scope().in(address, self))) {
      reason = ChangeReason.HOOKS_STALE;
    }
    if (reason != ChangeReason.NONE || !steps.isEmpty()) {
      operations.add(
          new Operation(
              repair ? Operation.Kind.REPAIR : Operation.Kind.RERUN,
              address,
              prior.id(),
              null,
              steps));
    }
    ChangeAction action = operations.isEmpty() ? ChangeAction.NO_OP : ChangeAction.UPDATE;
    return new InstanceDecision(
        change(address, action, reason, stored, after, steps), operations, record);
  }

  /**
   * The first creation step that failed, never ran or has changed. A failure that was let pass
   * stays so.
   */
  private int firstStepToRepeat(Instance prior, Value after) {
    Value self =
        RunScope.objectOf(after, block.steps().captures(), prior.provisioning().captured());
    StepScope scope = shared.scope().in(prior.address(), self);
    int number = 1;
    for (StepDefinition step : block.steps().creation()) {
      Optional<String> done =
          prior
              .provisioning()
              .step(number)
              .filter(ended -> ended.outcome().passed())
              .map(StepRecord::digest);
      if (!step.repeatable()
          && (done.isEmpty() || !StepEvaluator.wouldHaveDigest(step, scope, done.get()))) {
        break;
      }
      number++;
    }
    return number;
  }

  /** Shows the planned object to dependents. What the steps that run will capture is unknown. */
  private Value publish(
      InstanceAddress address, Value after, Map<String, Value> kept, IntPredicate runs) {
    Map<String, Value> captured = new HashMap<>(kept);
    numbers(runs)
        .forEach(
            number ->
                step(number)
                    .capture()
                    .ifPresent(name -> captured.put(name, Value.unknown(Type.STRING))));
    Value self = RunScope.objectOf(after, block.steps().captures(), captured);
    shared.scope().put(address, self);
    return self;
  }

  private List<PlannedStep> steps(
      IntPredicate runs,
      Map<Integer, PlannedStep.Rerun> reruns,
      InstanceAddress address,
      Value self) {
    List<PlannedStep> steps = new ArrayList<>();
    for (int number : numbers(runs)) {
      StepDefinition step = step(number);
      int attempts =
          StepEvaluator.checkSettings(step, shared.scope().in(address, self), shared.diagnostics());
      steps.add(
          new PlannedStep(number, step.provisioner(), step.label(), attempts, reruns.get(number)));
    }
    return steps;
  }

  private List<Integer> numbers(IntPredicate chosen) {
    return IntStream.rangeClosed(1, block.steps().creation().size())
        .filter(chosen)
        .boxed()
        .toList();
  }

  private StepDefinition step(int number) {
    return block.steps().creation().get(number - 1);
  }

  private Change change(
      InstanceAddress address,
      ChangeAction action,
      ChangeReason reason,
      @Nullable Instance prior,
      Value after,
      List<PlannedStep> steps) {
    return new Change(
        address,
        null,
        null,
        block.type().provider().source().toString(),
        block.type().schema().version(),
        action,
        reason,
        prior == null ? Value.ofNull() : prior.attributes(),
        after,
        List.of(),
        prior == null ? null : DestroyPlanner.taintOf(prior),
        steps,
        List.of(),
        false,
        null);
  }
}
