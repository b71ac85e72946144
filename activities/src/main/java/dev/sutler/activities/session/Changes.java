package dev.sutler.activities.session;

import dev.sutler.activities.apply.Applier;
import dev.sutler.activities.journal.Journal;
import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.plan.Operation;
import dev.sutler.activities.plan.Plan;
import dev.sutler.activities.plan.RunInputs;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.State;
import dev.sutler.activities.store.SavedPlan;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.schemas.Phase;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A run's plan while it is being applied. Its operations are numbered through all its tasks. */
public record Changes(
    List<Operation> operations, Map<InstanceAddress, List<Operation>> destroys, Applier applier) {

  public Operation operation(int number) {
    return operations.get(number);
  }

  /** Makes ready to apply the plan, and keeps its applier told of each change to state. */
  static Changes begin(Journal journal, Workplace workplace, SavedPlan saved) {
    String runId = journal.author().runId();
    // The workflow that asks may be anybody's, so the store has the last word.
    if (journal.read(tables -> tables.runs().find(runId)).orElseThrow().phase() != Phase.APPLYING) {
      throw new Refusal("The run " + runId + " has no approved plan.");
    }
    State state = journal.read(tables -> tables.stacks().state(journal.author().stack()));
    return of(journal, workplace.inputs(saved, state), saved.plan(), state);
  }

  private static Changes of(Journal journal, RunInputs inputs, Plan plan, State state) {
    journal.hide(inputs.variables(), state);
    Applier applier = new Applier(inputs, plan, state);
    journal.listen(
        new Journal.Listener() {
          @Override
          public void saved(Instance instance) {
            applier.saved(instance);
          }

          @Override
          public void removed(Instance instance) {
            applier.removed(instance);
          }
        });
    List<Operation> operations =
        plan.tasks().stream().flatMap(task -> task.operations().stream()).toList();
    return new Changes(
        operations,
        operations.stream()
            .filter(operation -> operation.kind() == Operation.Kind.DESTROY)
            .collect(Collectors.groupingBy(Operation::address)),
        applier);
  }
}
