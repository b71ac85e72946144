package dev.sutler.activities.plan;

import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.State;
import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.address.Target;
import dev.sutler.language.diagnostic.DiagnosticRenderer;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.function.FunctionContext;
import dev.sutler.language.scope.ConfigurationEvaluator;
import dev.sutler.language.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Compares a configuration with a state. It changes neither. */
public final class Planner {
  private final Blueprint blueprint;
  private final State state;
  private final PlanOptions options;
  private final Diagnostics diagnostics;
  private final BlockRelations relations;
  private final Targets targets;

  /** The refreshed instances by id, less those that have been decided on. */
  private final Map<String, Instance> undecided = new LinkedHashMap<>();

  private final Set<ModuleInstance> plannedModules = new HashSet<>();
  private final List<Instance> vanished = new ArrayList<>();
  private final List<Decision> decisions = new ArrayList<>();

  private Planner(Blueprint blueprint, State state, PlanOptions options, Diagnostics diagnostics) {
    this.blueprint = blueprint;
    this.state = state;
    this.options = options;
    this.diagnostics = diagnostics;
    this.relations = new BlockRelations(blueprint, state);
    this.targets = new Targets(options, blueprint, relations);
  }

  /**
   * Validates, refreshes and plans.
   *
   * @throws DiagnosticsException with all the mistakes found
   */
  public static Plan plan(RunInputs inputs, State state, PlanOptions options) {
    Diagnostics diagnostics = new Diagnostics();
    diagnostics.addAll(inputs.variables().warnings());
    Optional<Blueprint> blueprint = Validator.check(inputs, diagnostics);
    diagnostics.throwIfErrors();
    return new Planner(blueprint.orElseThrow(), state, options, diagnostics).plan();
  }

  private Plan plan() {
    RunScope existing = new RunScope(blueprint, FunctionContext.Phase.PLAN);
    refresh();
    blueprint.blocks().forEach(block -> existing.open(block.address()));
    undecided.values().forEach(existing::put);
    Retirement retirement = new Retirement(blueprint, options, existing, diagnostics);
    List<OutputChange> outputs =
        options.destroy()
            ? OutputPlanner.destroy(blueprint, state, targets, options.targets().isEmpty())
            : planConfiguration(retirement);
    for (Instance instance : undecided.values()) {
      if (targets.cover(instance.address())) {
        decisions.add(retirement.destroy(instance, retirement.reasonFor(instance, plannedModules)));
      }
    }
    checkOptions();
    blueprint.inputs().providers().ephemerals().closeAll();
    diagnostics.addAll(blueprint.inputs().providers().takeWarnings());
    diagnostics.throwIfErrors();
    return assemble(outputs);
  }

  private void refresh() {
    RunScope stale = new RunScope(blueprint, FunctionContext.Phase.PLAN);
    state.instances().forEach(stale::put);
    Set<InstanceAddress> taken =
        state.instances().stream().map(Instance::address).collect(Collectors.toSet());
    for (Instance stored : state.instances()) {
      Instance instance =
          targets.touch(stored.address().block())
              ? Refresh.moved(stored, blueprint, taken)
              : stored;
      if (targets.cover(instance.address())) {
        diagnostics.collect(
            () ->
                Refresh.read(instance, blueprint, stale, options.refresh())
                    .ifPresentOrElse(
                        found -> undecided.put(found.id(), found), () -> vanished.add(stored)));
      } else {
        undecided.put(stored.id(), stored);
      }
    }
    diagnostics.throwIfErrors();
  }

  private List<OutputChange> planConfiguration(Retirement retirement) {
    RunScope scope = new RunScope(blueprint, FunctionContext.Phase.PLAN);
    InstancePlanner.Shared shared =
        new InstancePlanner.Shared(
            options, Set.copyOf(options.replace()), scope, retirement, relations, diagnostics);
    Map<InstanceAddress, Instance> current = new HashMap<>();
    undecided.values().stream()
        .filter(instance -> instance.deposedKey() == null)
        .forEach(instance -> current.put(instance.address(), instance));
    Set<BlockAddress> failed = new HashSet<>();
    for (ResourceBlock block : blueprint.blocks()) {
      if (block.dependencies().stream().anyMatch(failed::contains)
          || (targets.touch(block.address())
              && diagnostics
                  .attempt(() -> decisions.addAll(planBlock(block, shared, current)))
                  .isEmpty())) {
        failed.add(block.address());
      }
    }
    diagnostics.throwIfErrors();
    scope.checkTheRest(diagnostics);
    return OutputPlanner.apply(blueprint, state, targets, scope, diagnostics);
  }

  private List<Decision> planBlock(
      ResourceBlock block, InstancePlanner.Shared shared, Map<InstanceAddress, Instance> current) {
    InstancePlanner planner = new InstancePlanner(block, shared);
    ConfigurationEvaluator evaluator = shared.scope().evaluator();
    for (ModuleInstance module : evaluator.instancesOf(block.address().module())) {
      plannedModules.add(module);
      evaluator.requireValid(module, block.validations());
    }
    List<InstanceAddress> addresses = new ArrayList<>();
    evaluator
        .expand(block.config())
        .forEach(
            (module, instances) ->
                instances.forEach(
                    one -> addresses.add(block.address().instance(module, one.key()))));
    shared.scope().open(block.address());
    List<Decision> planned = new ArrayList<>();
    for (InstanceAddress address : addresses) {
      Instance prior = current.get(address);
      if (!targets.cover(address)) {
        shared.scope().put(address, Value.unknown());
        continue;
      }
      planned.add(planner.plan(address, prior));
      if (prior != null) {
        undecided.remove(prior.id());
      }
    }
    return planned;
  }

  private void checkOptions() {
    Set<InstanceAddress> decided =
        decisions.stream().map(decision -> decision.change().address()).collect(Collectors.toSet());
    for (InstanceAddress address : options.replace()) {
      if (options.destroy()) {
        diagnostics.error(
            "replace-in-destroy",
            "Nothing can be replaced",
            "A destroy creates nothing. Leave -replace out.",
            null);
      } else if (!decided.contains(address)) {
        diagnostics.warning(
            "replace-unmatched",
            "Nothing to replace",
            "The plan has no instance %s. Name one instance, with its key if the block has count or for_each."
                .formatted(address),
            null);
      }
    }
    for (Target target : options.targets()) {
      if ((target.hasKey() || !target.module().isRoot())
          ? decided.stream().noneMatch(target::covers)
          : relations.blocks().stream().noneMatch(target::touches)) {
        diagnostics.warning(
            "target-unmatched",
            "Nothing to target",
            "Neither the configuration nor the state has an instance at %s.".formatted(target),
            null);
      }
    }
    if (!options.targets().isEmpty()) {
      diagnostics.warning(
          "targeted",
          "The plan is limited to its targets",
          "Other changes may be waiting. Plan again without -target to see them.",
          null);
    }
  }

  private Plan assemble(List<OutputChange> outputs) {
    decisions.sort(
        Comparator.comparing(
            Decision::change,
            Comparator.comparing(Change::address)
                .thenComparing(change -> Objects.requireNonNullElse(change.deposedKey(), ""))));
    Map<String, Instance> stored =
        state.instances().stream().collect(Collectors.toMap(Instance::id, instance -> instance));
    List<Change> changes = new ArrayList<>();
    List<Instance> updated = new ArrayList<>();
    for (Decision decision : decisions) {
      Instance record = decision.record();
      Instance before = record == null ? null : stored.get(record.id());
      if (record != null && !record.equals(before)) {
        updated.add(record);
      }
      boolean moved = before != null && !before.address().equals(decision.change().address());
      changes.add(
          before != null && moved
              ? decision.change().movedFrom(before.address())
              : decision.change());
    }
    List<Operation> operations =
        decisions.stream().flatMap(decision -> decision.operations().stream()).toList();
    List<String> warnings =
        diagnostics.toList().stream()
            .map(warning -> DiagnosticRenderer.render(List.of(warning)))
            .toList();
    return new Plan(
        options,
        changes,
        outputs,
        warnings,
        updated,
        vanished,
        new WorkGraph(blueprint, relations, operations).tasks());
  }
}
