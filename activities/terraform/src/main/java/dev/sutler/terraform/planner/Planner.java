package dev.sutler.terraform.planner;

import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.diagnostic.DiagnosticRenderer;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.function.FunctionContext;
import dev.sutler.terraform.graph.BlockRelations;
import dev.sutler.terraform.graph.PlannedWork;
import dev.sutler.terraform.graph.WorkOrder;
import dev.sutler.terraform.plan.BlockLayout;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.ChangeAction;
import dev.sutler.terraform.plan.Drift;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.OutputChange;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.plan.PlanDetails;
import dev.sutler.terraform.plan.PlanOptions;
import dev.sutler.terraform.scope.RemovedBlocks;
import dev.sutler.terraform.scope.RunInputs;
import dev.sutler.terraform.scope.RunScope;
import dev.sutler.terraform.scope.ValidatedConfiguration;
import dev.sutler.terraform.scope.Validator;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.State;
import dev.sutler.terraform.state.StateSize;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares a configuration with a state. It changes neither. */
public final class Planner {
  private final ValidatedConfiguration validated;
  private final State state;
  private final PriorState prior;
  private final Map<String, String> drift;
  private final PlanOptions options;
  private final Diagnostics diagnostics;
  private final BlockRelations relations;
  private final Targets targets;
  private final RemovedBlocks removals;
  private final StateSize size;
  private final RepairLimits limits;
  private final SignalRenewals renewals;

  /** What the providers said of each instance, by id. All the drafts of a plan share it. */
  private final Map<String, Refresh.Reading> readings;

  private final ConfigurationPlanner.Draft draft = new ConfigurationPlanner.Draft();

  private Planner(
      ValidatedConfiguration validated,
      State state,
      Map<String, String> drift,
      PlanOptions options,
      SignalRenewals renewals,
      Map<String, Refresh.Reading> readings,
      Diagnostics diagnostics) {
    this.validated = validated;
    this.renewals = renewals;
    this.readings = readings;
    this.removals = new RemovedBlocks(validated.inputs().configuration());
    this.prior = new PriorState(validated, state, options, diagnostics);
    this.state = prior.moved();
    this.size = StateSize.after(state);
    this.drift = Map.copyOf(drift);
    this.options = options;
    this.limits = new RepairLimits(options);
    this.diagnostics = diagnostics;
    this.relations = new BlockRelations(validated, this.state);
    this.targets = new Targets(options, validated, relations);
  }

  /**
   * Validates, refreshes and plans.
   *
   * @param drift why each step that a check has found undone is to run again, by its {@link
   *     dev.sutler.terraform.state.StepRecord#execution}
   * @throws DiagnosticsException with all the mistakes found
   */
  public static Plan plan(
      RunInputs inputs, State state, Map<String, String> drift, PlanOptions options) {
    Diagnostics diagnostics = new Diagnostics();
    diagnostics.addAll(inputs.variables().warnings());
    Optional<ValidatedConfiguration> checked = Validator.check(inputs, diagnostics);
    diagnostics.throwIfErrors();
    ValidatedConfiguration validated = checked.orElseThrow();
    SignalRenewals renewals = new SignalRenewals(validated, options);
    Map<String, Refresh.Reading> readings = new HashMap<>();
    Optional<Plan> plan;
    do {
      plan =
          new Planner(validated, state, drift, options, renewals, readings, diagnostics)
              .makeDraft();
    } while (plan.isEmpty());
    return plan.get();
  }

  /** Nothing if the draft turns out to need more replacements, and must be made again. */
  private Optional<Plan> makeDraft() {
    List<InstanceDecision> decisions = draft.decisions();
    RunScope existing = new RunScope(validated, FunctionContext.Phase.PLAN);
    if (options.adoption() != null) {
      state.instances().forEach(existing::put);
      decisions.add(ImportPlanner.plan(options.adoption(), validated, state, existing));
      return Optional.of(assemble(List.of(), PlanDetails.NONE));
    }
    prior.refresh(targets, removals, options.refresh(), readings);
    validated.blocks().forEach(block -> existing.open(block.address()));
    prior.undecided().forEach(existing::put);
    DestroyPlanner destroyPlanner =
        new DestroyPlanner(validated, options, existing, removals, diagnostics);
    RunScope scope = new RunScope(validated, FunctionContext.Phase.PLAN);
    List<OutputChange> outputs =
        options.destroy()
            ? OutputPlanner.destroy(validated, state, targets, options.targets().isEmpty())
            : planConfiguration(scope, destroyPlanner);
    for (Instance instance : prior.undecided()) {
      if (targets.cover(instance.address())) {
        decisions.add(
            options.refreshOnly() || !limits.mayRemove(instance)
                ? InstanceDecision.unchanged(instance)
                : destroyPlanner.remove(instance, draft.modules()));
      }
    }
    // A refresh carries nothing out, so a data source that cannot be read yet stays as it is.
    decisions.removeIf(decision -> options.refreshOnly() && !decision.operations().isEmpty());
    if (renewals.revise(prior.refreshed(), decisions, scope)) {
      return Optional.empty();
    }
    OptionChecks.check(options, decisions, relations, diagnostics);
    PlanDetails details = new DraftDetails(validated, options, targets, scope).of(draft, outputs);
    return Optional.of(assemble(outputs, details));
  }

  private List<OutputChange> planConfiguration(RunScope scope, DestroyPlanner destroyPlanner) {
    InstancePlanner.Shared shared =
        new InstancePlanner.Shared(
            options,
            renewals.replacements(),
            drift,
            limits,
            scope,
            destroyPlanner,
            relations,
            new ReplaceTriggers(),
            new UpstreamWork(validated),
            draft.newObjects(),
            diagnostics);
    return new ConfigurationPlanner(validated, prior, targets, size, shared, draft).plan();
  }

  /** A data source outside the targets is not read, and stays as it is stored. */
  private State priorState(List<InstanceDecision> decisions) {
    Stream<Instance> unread =
        prior.undecided().stream()
            .filter(
                other ->
                    other.address().mode() == ResourceMode.DATA && !targets.cover(other.address()));
    State refreshed =
        new State(
            Stream.concat(DataPlanner.withReads(prior.refreshed(), decisions).stream(), unread)
                .toList(),
            state.outputs());
    return options.destroy() && options.refresh()
        ? DestroyReads.into(refreshed, validated, targets)
        : refreshed;
  }

  private Plan assemble(List<OutputChange> outputs, PlanDetails details) {
    List<InstanceDecision> decisions = draft.decisions();
    State priorState = priorState(decisions);
    validated.inputs().providers().ephemerals().closeAll();
    diagnostics.addAll(validated.inputs().providers().takeWarnings());
    diagnostics.throwIfErrors();
    decisions.sort(
        Comparator.comparing(
            InstanceDecision::change,
            Comparator.comparing(Change::address)
                .thenComparing(change -> Objects.requireNonNullElse(change.deposedKey(), ""))));
    List<Change> changes = new ArrayList<>();
    List<Instance> forgotten = new ArrayList<>();
    List<Instance> updated = new ArrayList<>();
    prior.undecided().stream()
        .filter(
            other ->
                !targets.cover(other.address())
                    && !prior.stored(other.id()).equals(Optional.of(other)))
        .forEach(updated::add);
    for (InstanceDecision decision : decisions) {
      Instance record = decision.record();
      Instance before = record == null ? null : prior.stored(record.id()).orElse(null);
      if (before != null && decision.change().action() == ChangeAction.FORGET) {
        forgotten.add(before);
      } else if (record != null && !record.equals(before)) {
        updated.add(record);
      }
      Change change = decision.change();
      changes.add(
          before == null || before.address().equals(change.address())
              ? change
              : change.movedFrom(before.address()));
    }
    List<Operation> operations =
        decisions.stream().flatMap(decision -> decision.operations().stream()).toList();
    WorkOrder order =
        WorkOrder.of(
            new PlannedWork(validated, relations, draft.fleets(), changes, operations),
            draft.rollouts(),
            diagnostics);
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
        prior.vanished(),
        forgotten,
        Drift.of(prior.drifted(), validated, changes, outputs),
        priorState,
        BlockLayout.of(validated),
        order.tasks(),
        order.rollouts(),
        details);
  }
}
