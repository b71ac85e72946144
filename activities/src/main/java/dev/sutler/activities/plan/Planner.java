package dev.sutler.activities.plan;

import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.State;
import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.address.ResourceMode;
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
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares a configuration with a state. It changes neither. */
public final class Planner {
  private final Blueprint blueprint;
  private final State state;
  private final PlanOptions options;
  private final Diagnostics diagnostics;
  private final BlockRelations relations;
  private final Targets targets;
  private final Moves moves;
  private final Removals removals;
  private final Imports imports;

  /** The instances by id as they are stored, which {@link #state} has after their moves. */
  private final Map<String, Instance> stored = new HashMap<>();

  /** The refreshed instances by id, less those that have been decided on. */
  private final Map<String, Instance> undecided = new LinkedHashMap<>();

  private final Set<ModuleInstance> plannedModules = new HashSet<>();
  private final List<Instance> vanished = new ArrayList<>();
  private final List<Change> drifted = new ArrayList<>();
  private final List<Instance> refreshed = new ArrayList<>();
  private final List<Decision> decisions = new ArrayList<>();

  private Planner(Blueprint blueprint, State state, PlanOptions options, Diagnostics diagnostics) {
    this.blueprint = blueprint;
    this.moves = new Moves(blueprint);
    this.removals = new Removals(blueprint.inputs().configuration());
    this.imports = new Imports(blueprint.inputs().configuration());
    this.state = options.adoption() == null ? moves.applyTo(state, diagnostics) : state;
    state.instances().forEach(instance -> stored.put(instance.id(), instance));
    this.options = options;
    this.diagnostics = diagnostics;
    this.relations = new BlockRelations(blueprint, this.state);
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
    if (options.adoption() != null) {
      state.instances().forEach(existing::put);
      decisions.add(ImportPlanner.plan(options.adoption(), blueprint, state, existing));
      return assemble(List.of());
    }
    refresh();
    refreshed.addAll(undecided.values());
    blueprint.blocks().forEach(block -> existing.open(block.address()));
    undecided.values().forEach(existing::put);
    Retirement retirement = new Retirement(blueprint, options, existing, removals, diagnostics);
    List<OutputChange> outputs =
        options.destroy()
            ? OutputPlanner.destroy(blueprint, state, targets, options.targets().isEmpty())
            : planConfiguration(retirement);
    for (Instance instance : undecided.values()) {
      if (targets.cover(instance.address())) {
        decisions.add(
            options.refreshOnly() ? noted(instance) : retirement.retire(instance, plannedModules));
      }
    }
    // A refresh carries nothing out, so a data source that cannot be read yet stays as it is.
    decisions.removeIf(decision -> options.refreshOnly() && !decision.operations().isEmpty());
    OptionChecks.check(options, decisions, relations, diagnostics);
    return assemble(outputs);
  }

  private void refresh() {
    List<Instance> covered = new ArrayList<>();
    Set<InstanceAddress> taken =
        state.instances().stream().map(Instance::address).collect(Collectors.toSet());
    for (Instance placed : state.instances()) {
      Instance before = Objects.requireNonNull(stored.get(placed.id()));
      boolean moved = !placed.address().equals(before.address());
      Instance instance =
          moved || moves.mention(placed.address()) || !targets.touch(placed.address().block())
              ? placed
              : Refresh.moved(placed, blueprint, taken);
      if (removals.forget(instance.address())) {
        undecided.put(instance.id(), instance);
      } else if (targets.cover(instance.address())) {
        covered.add(instance);
      } else if (moved) {
        diagnostics.error(
            "move-not-targeted",
            "A move lies outside the targets",
            "%s moves, and moves are made together. Add -target='%s', or plan without targets."
                .formatted(before.address(), instance.address()),
            null);
      } else {
        undecided.put(placed.id(), placed);
      }
    }
    diagnostics.throwIfErrors();
    Map<String, Refresh.Reading> readings =
        Refresh.readAll(covered, stored, blueprint, options.refresh());
    covered.forEach(instance -> note(Objects.requireNonNull(readings.get(instance.id()))));
  }

  private void note(Refresh.Reading reading) {
    Instance known = reading.known();
    Instance found = reading.now().orElse(null);
    if (found == null) {
      vanished.add(Objects.requireNonNull(stored.get(known.id())));
      drifted.add(Change.of(known, ChangeAction.DELETE, Reason.NONE, Value.ofNull()));
      return;
    }
    undecided.put(found.id(), found);
    if (Drift.lies(known, found)) {
      drifted.add(Change.of(known, ChangeAction.UPDATE, Reason.NONE, found.attributes()));
    }
  }

  private List<OutputChange> planConfiguration(Retirement retirement) {
    RunScope scope = new RunScope(blueprint, FunctionContext.Phase.PLAN);
    InstancePlanner.Shared shared =
        new InstancePlanner.Shared(
            options,
            Set.copyOf(options.replace()),
            scope,
            retirement,
            relations,
            new Triggers(),
            diagnostics);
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
    moves.requireVacated(
        Stream.concat(
            plannedModules.stream().map(module -> new Target(module, Optional.empty())),
            decisions.stream()
                .map(decision -> decision.change().address())
                .map(address -> new Target(address.module(), Optional.of(address)))),
        diagnostics);
    diagnostics.throwIfErrors();
    scope.checkTheRest(diagnostics);
    return OutputPlanner.apply(blueprint, state, targets, scope, diagnostics).stream()
        .filter(
            output ->
                !options.refreshOnly()
                    || output.after() == null
                    || output.after().value().isWhollyKnown())
        .toList();
  }

  private List<Decision> planBlock(
      ResourceBlock block, InstancePlanner.Shared shared, Map<InstanceAddress, Instance> current) {
    InstancePlanner planner = new InstancePlanner(block, shared);
    Optional<DataPlanner> reader = DataPlanner.of(block, blueprint, shared, decisions);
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
    block.requireRoomFor(decisions.size() + addresses.size());
    shared.scope().open(block.address());
    Map<InstanceAddress, Imports.Request> wanted = imports.into(block, addresses, shared.scope());
    List<Decision> planned = new ArrayList<>();
    for (InstanceAddress address : addresses) {
      Instance prior = current.get(address);
      if (!targets.cover(address)) {
        shared.scope().put(address, Value.unknown());
        continue;
      }
      if (options.refreshOnly() && address.mode() == ResourceMode.MANAGED) {
        shared.scope().put(address, Value.unknown());
        Optional.ofNullable(prior).ifPresent(shared.scope()::put);
        continue;
      }
      Imports.Request request = prior == null ? wanted.get(address) : null;
      planned.add(
          reader
              .map(data -> data.plan(address, prior))
              .orElseGet(
                  () ->
                      request == null || state.current(address).isPresent()
                          ? planner.plan(address, prior)
                          : adopt(block, planner, request, shared.scope())));
      if (prior != null) {
        undecided.remove(prior.id());
      }
    }
    return planned;
  }

  private Decision adopt(
      ResourceBlock block, InstancePlanner planner, Imports.Request request, RunScope scope) {
    Instance found = Imports.fetch(block.type(), request, UUID.randomUUID().toString(), scope);
    refreshed.add(found);
    Decision decision = planner.plan(request.address(), block.ordered(found));
    return new Decision(
        decision.change().imported(request.key()), decision.operations(), decision.record());
  }

  private static Decision noted(Instance instance) {
    return new Decision(
        Change.of(instance, ChangeAction.NO_OP, Reason.NONE, instance.attributes()),
        List.of(),
        instance);
  }

  private Plan assemble(List<OutputChange> outputs) {
    blueprint.inputs().providers().ephemerals().closeAll();
    diagnostics.addAll(blueprint.inputs().providers().takeWarnings());
    diagnostics.throwIfErrors();
    decisions.sort(
        Comparator.comparing(
            Decision::change,
            Comparator.comparing(Change::address)
                .thenComparing(change -> Objects.requireNonNullElse(change.deposedKey(), ""))));
    List<Change> changes = new ArrayList<>();
    List<Instance> forgotten = new ArrayList<>();
    List<Instance> updated = new ArrayList<>();
    undecided.values().stream()
        .filter(other -> !targets.cover(other.address()) && !other.equals(stored.get(other.id())))
        .forEach(updated::add);
    for (Decision decision : decisions) {
      Instance record = decision.record();
      Instance before = record == null ? null : stored.get(record.id());
      if (before != null && decision.change().action() == ChangeAction.FORGET) {
        forgotten.add(before);
      } else if (record != null && !record.equals(before)) {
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
        changes.stream().filter(DataPlanner::isListed).toList(),
        outputs,
        warnings,
        updated,
        vanished,
        forgotten,
        Drift.of(drifted, blueprint, changes, outputs),
        new State(DataPlanner.withReads(refreshed, decisions), state.outputs()),
        Layout.of(blueprint),
        new WorkGraph(blueprint, relations, operations).tasks());
  }
}
