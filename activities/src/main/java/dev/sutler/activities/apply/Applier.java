package dev.sutler.activities.apply;

import dev.sutler.activities.plan.Blueprint;
import dev.sutler.activities.plan.Change;
import dev.sutler.activities.plan.ChangeAction;
import dev.sutler.activities.plan.DataReads;
import dev.sutler.activities.plan.IgnoredChanges;
import dev.sutler.activities.plan.Operation;
import dev.sutler.activities.plan.Plan;
import dev.sutler.activities.plan.ResourceBlock;
import dev.sutler.activities.plan.RunInputs;
import dev.sutler.activities.plan.RunScope;
import dev.sutler.activities.plan.Task;
import dev.sutler.activities.plan.provisioner.Hooks;
import dev.sutler.activities.plan.provisioner.ResourceSteps;
import dev.sutler.activities.plan.provisioner.StepDigest;
import dev.sutler.activities.plan.provisioner.Steps;
import dev.sutler.activities.provider.Answer;
import dev.sutler.activities.provider.Inquiry;
import dev.sutler.activities.provider.Provider;
import dev.sutler.activities.provider.ProviderLostException;
import dev.sutler.activities.provider.ResourceType;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.InstanceStatus;
import dev.sutler.activities.state.Output;
import dev.sutler.activities.state.Provisioning;
import dev.sutler.activities.state.ResourceObject;
import dev.sutler.activities.state.State;
import dev.sutler.activities.state.StoredHooks;
import dev.sutler.activities.step.Step;
import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticRenderer;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.function.FunctionContext;
import dev.sutler.language.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the operations of one plan. Thread-safe. It stores nothing, so after a crash a new
 * one goes on from the stored plan and the present state.
 */
public final class Applier {
  private final Blueprint blueprint;
  private final Plan plan;
  private final Map<String, Output> earlierOutputs;
  private final RunScope scope;
  private final Hooks hooks = new Hooks();
  private final Map<String, Instance> instances = new ConcurrentHashMap<>();
  private final Map<InstanceAddress, Change> changes = new HashMap<>();
  private final Set<InstanceAddress> leaving = new HashSet<>();

  /** {@code state} is the present one, with the plan's updated records and without the vanished. */
  public Applier(RunInputs inputs, Plan plan, State state) {
    this.blueprint = Blueprint.of(inputs);
    this.plan = plan;
    this.earlierOutputs = state.outputs();
    this.scope = new RunScope(blueprint, FunctionContext.Phase.APPLY);
    blueprint.blocks().forEach(block -> scope.open(block.address()));
    for (Change change : plan.changes()) {
      if (change.deposedKey() == null) {
        changes.put(change.address(), change);
        if (change.action() == ChangeAction.DELETE) {
          leaving.add(change.address());
        }
      }
      if (change.action().creates() || change.action() == ChangeAction.READ) {
        scope.put(change.address(), Value.unknown());
      }
    }
    plan.tasks().stream()
        .flatMap(task -> task.operations().stream())
        .filter(operation -> operation.kind() == Operation.Kind.DISCARD)
        .forEach(operation -> leaving.add(operation.address()));
    state.instances().forEach(this::saved);
  }

  /** To be called with each instance that is saved. */
  public void saved(Instance instance) {
    instances.put(instance.id(), instance);
    if (plan.options().destroy() || !leaving.contains(instance.address())) {
      scope.put(instance);
    }
  }

  /** To be called with each instance that is removed. Hooks that have yet to run still see it. */
  public void removed(Instance instance) {
    instances.remove(instance.id());
  }

  /** The record, {@code creating} and with null attributes, to write down before a create. */
  public Instance pending(Operation operation) {
    ResourceBlock block = blockOf(operation);
    ResourceObject nothing =
        block.type().object(new Provider.Snapshot(Value.ofNull(), ""), Value.ofNull(), true);
    return block.ordered(
        new Instance(
            operation.instanceId(),
            operation.address(),
            null,
            InstanceStatus.CREATING,
            nothing,
            List.of(),
            false,
            StoredHooks.NONE,
            Provisioning.NONE));
  }

  /** Whether {@link #create} may be called again for an instance that was left {@code creating}. */
  public boolean repeatsCreateSafely(Operation operation) {
    return scope.providers().repeatsCreateSafely(blockOf(operation).type());
  }

  /**
   * Whether the operation's type is {@code terraform_data}, whose objects exist only in the state.
   */
  public boolean onlyRecords(Operation operation) {
    return blockOf(operation).type().provider().source().equals(ProviderSource.TERRAFORM);
  }

  /**
   * The new instance is {@code provisioning} if it has steps to run, and else {@code ready}. What a
   * failure leaves is {@code tainted}.
   */
  public ApplyResult create(Operation operation) {
    InstanceStatus status =
        operation.steps().isEmpty() ? InstanceStatus.READY : InstanceStatus.PROVISIONING;
    return reporting(() -> change(blockOf(operation), pending(operation).withStatus(status)));
  }

  /** The instance keeps its status. */
  public ApplyResult update(Operation operation) {
    return reporting(
        () ->
            change(
                blockOf(operation), Objects.requireNonNull(instances.get(operation.instanceId()))));
  }

  /** Reads a data source. */
  public ApplyResult read(Operation operation) {
    return reporting(
        () ->
            new ApplyResult.Done(
                DataReads.read(blueprint, operation.address(), operation.instanceId(), scope)));
  }

  /** Judges an instance's conditions. It stays as it is, whatever they say. */
  public ApplyResult check(Operation operation) {
    return reporting(
        () -> {
          ResourceBlock block = blockOf(operation);
          Instance instance = Objects.requireNonNull(instances.get(operation.instanceId()));
          if (!Objects.requireNonNull(changes.get(operation.address())).action().creates()) {
            block.requirePreconditions(operation.address(), scope);
          }
          block.requirePostconditions(
              operation.address(), scope.in(instance, block.steps().captures()));
          return new ApplyResult.Done(instance);
        });
  }

  /** Deletes the object, once its hooks have run. */
  public ApplyResult delete(Instance instance) {
    return reporting(
        () -> {
          ResourceType type = blueprint.typeOf(instance);
          if (instance.attributes().isNull() && !scope.providers().repeatsCreateSafely(type)) {
            return new ApplyResult.Done(instance);
          }
          Inquiry inquiry = blueprint.inquiry(instance);
          Provider.Snapshot nothing =
              inquiry.ask(
                  () ->
                      scope
                          .provider(type.provider())
                          .planDelete(type.name(), instance.object().snapshot()));
          Provider.Applied applied =
              inquiry.ask(() -> Answer.of(apply(type, instance, nothing, Value.ofNull())));
          List<Diagnostic> errors = inquiry.errors(applied.problems());
          if (errors.isEmpty()) {
            return new ApplyResult.Done(instance);
          }
          ResourceObject left =
              type.object(applied.object(), instance.attributes(), instance.object().partial());
          boolean changed = !left.attributes().isNull() && !left.equals(instance.object());
          return failed(errors, changed ? instance.withObject(left) : null);
        });
  }

  /**
   * Evaluates a creation step or, for a destroy, a hook.
   *
   * @throws DiagnosticsException whose message is ready to be shown
   */
  public EvaluatedStep step(Operation operation, Instance instance, int number) {
    Steps.Evaluated evaluated;
    if (operation.kind() == Operation.Kind.DESTROY) {
      evaluated =
          hooks.evaluate(instance.hooks(), number, scope.in(instance, instance.hooks().captures()));
    } else {
      ResourceSteps steps = blockOf(operation).steps();
      evaluated =
          Steps.evaluate(steps.creation().get(number - 1), scope.in(instance, steps.captures()));
    }
    Step step = evaluated.step();
    return new EvaluatedStep(
        step,
        StepDigest.of(step.action(), blueprint.inputs().workingFolder()),
        evaluated.usesSecret());
  }

  /** The outputs as they are now. One that depends on unfinished work keeps its earlier value. */
  public Outputs outputs() {
    Set<BlockAddress> unfinished =
        plan.tasks().stream()
            .filter(task -> !task.operations().stream().allMatch(this::delivered))
            .map(Task::block)
            .collect(Collectors.toSet());
    return Outputs.after(plan, unfinished, blueprint, scope, earlierOutputs);
  }

  private boolean delivered(Operation operation) {
    Instance instance = instances.get(operation.instanceId());
    return operation.kind() == Operation.Kind.DESTROY
        || operation.kind() == Operation.Kind.DISCARD
        || (instance != null
            && instance.status() == InstanceStatus.READY
            && (operation.kind() != Operation.Kind.CHECK
                || check(operation) instanceof ApplyResult.Done));
  }

  /** Creates the instance's object if it has none, and else updates it. */
  private ApplyResult change(ResourceBlock block, Instance instance) {
    boolean creating = instance.attributes().isNull();
    block.requirePreconditions(instance.address(), scope);
    Value configuration =
        IgnoredChanges.configuration(
            block,
            instance.attributes(),
            block.configuration(scope.in(instance.address()), scope.providers()));
    Provider.Planned planned =
        block.plan(creating ? null : instance.object(), configuration, scope);
    requireAsPlanned(block, instance.address(), configuration, planned);
    Inquiry inquiry = block.inquiry(scope.providers(), configuration);
    Provider.Applied applied;
    try {
      // Where only marks change, the provider has nothing to do.
      applied =
          planned.object().attributes().equals(instance.attributes().deepUnmarked())
              ? new Provider.Applied(instance.object().snapshot(), List.of())
              : apply(block.type(), instance, planned.object(), configuration);
    } catch (ProviderLostException e) {
      String lastWords = DiagnosticRenderer.render(List.of(inquiry.place(e)));
      return creating && e.mayHaveActed()
          ? new ApplyResult.Lost(lastWords)
          : new ApplyResult.Failed(lastWords, null);
    }
    List<Diagnostic> errors = inquiry.errors(applied.problems());
    boolean failed = !errors.isEmpty();
    if (failed && applied.object().attributes().isNull()) {
      return failed(errors, null);
    }
    Instance made =
        block
            .ordered(instance)
            .withObject(block.type().object(applied.object(), configuration, failed && creating));
    if (failed && !creating) {
      return failed(errors, made);
    }
    made =
        made.withHooks(
            hooks.store(block.steps(), StoredHooks.NONE, scope.in(made, block.steps().captures())));
    return failed
        ? failed(errors, made.withStatus(InstanceStatus.TAINTED))
        : new ApplyResult.Done(made);
  }

  private void requireAsPlanned(
      ResourceBlock block, InstanceAddress address, Value configuration, Provider.Planned now) {
    Value shown = Objects.requireNonNull(changes.get(address)).after();
    Optional<String> problem =
        Agreement.firstDifference(shown, now, configuration)
            .map(
                attribute ->
                    "\""
                        + attribute
                        + "\" is not what the plan showed, perhaps because a file has changed since");
    if (!configuration.isWhollyKnown()) {
      problem = Optional.of("its arguments refer to something that does not exist at this point");
    } else if (!now.requiresReplace().isEmpty()) {
      problem = Optional.of("it would now have to be replaced");
    }
    if (problem.isPresent()) {
      throw DiagnosticsException.error(
          "plan-outdated",
          "The plan no longer holds",
          "%s was left alone: %s. Apply again.".formatted(address, problem.get()),
          block.config().range());
    }
  }

  private Provider.Applied apply(
      ResourceType type, Instance instance, Provider.Snapshot planned, Value configuration) {
    return scope
        .provider(type.provider())
        .apply(
            new Provider.ApplyRequest(
                type.name(),
                instance.id(),
                instance.attributes().deepUnmarked(),
                planned,
                configuration.deepUnmarked()));
  }

  private static ApplyResult failed(List<Diagnostic> errors, @Nullable Instance partial) {
    return new ApplyResult.Failed(DiagnosticRenderer.render(errors), partial);
  }

  private static ApplyResult reporting(Supplier<ApplyResult> work) {
    try {
      return work.get();
    } catch (DiagnosticsException e) {
      return new ApplyResult.Failed(e.getMessage(), null);
    }
  }

  private ResourceBlock blockOf(Operation operation) {
    return blueprint.block(operation.address().block()).orElseThrow();
  }
}
