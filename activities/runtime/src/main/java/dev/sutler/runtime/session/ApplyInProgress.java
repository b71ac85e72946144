package dev.sutler.runtime.session;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.runtime.document.SavedPlan;
import dev.sutler.runtime.transaction.FencedRunWriter;
import dev.sutler.schemas.Phase;
import dev.sutler.terraform.apply.Applier;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.scope.RunInputs;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.State;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A run's plan while it is being applied. Its operations are numbered through all its tasks.
 *
 * @param revisited the ids of the instances that are repaired, or whose steps run again
 */
public record ApplyInProgress(
    List<Operation> operations,
    Map<InstanceAddress, List<Operation>> destroys,
    Set<String> revisited,
    Applier applier) {

  public Operation operation(int number) {
    return operations.get(number);
  }

  /** Makes ready to apply the plan, and keeps its applier told of each change to state. */
  static ApplyInProgress begin(
      FencedRunWriter writer, RunEnvironment runEnvironment, SavedPlan saved) {
    String runId = writer.author().runId();
    // The workflow that asks may be anybody's, so the store has the last word.
    if (writer.phase() != Phase.APPLYING) {
      throw new NonRetryableException("The run " + runId + " has no approved plan.");
    }
    State state = writer.state();
    Plan plan = saved.plan();
    RunInputs inputs = runEnvironment.inputs(saved, state);
    writer.hide(inputs.variables(), state);
    Applier applier = new Applier(inputs, plan, state);
    writer.listen(
        new FencedRunWriter.Listener() {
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
    return new ApplyInProgress(
        operations,
        operations.stream()
            .filter(operation -> operation.kind() == Operation.Kind.DESTROY)
            .collect(Collectors.groupingBy(Operation::address)),
        operations.stream()
            .filter(Operation::revisits)
            .map(Operation::instanceId)
            .collect(Collectors.toSet()),
        applier);
  }
}
