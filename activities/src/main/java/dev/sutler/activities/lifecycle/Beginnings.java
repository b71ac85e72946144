package dev.sutler.activities.lifecycle;

import dev.sutler.activities.journal.Entry;
import dev.sutler.activities.plan.Operation;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.InstanceStatus;
import dev.sutler.activities.store.OperationRecord;
import java.util.Optional;

/** The first record of an operation. */
final class Beginnings {

  private Beginnings() {}

  /** Notes the instance's status, and changes it to what is now being done to it. */
  static OperationRecord of(Entry entry, int number, Operation operation) {
    Optional<Instance> instance = entry.instance(operation.instanceId());
    if (operation.kind() == Operation.Kind.DESTROY) {
      entry.save(instance.orElseThrow().withStatus(InstanceStatus.DESTROYING));
    } else if (operation.kind() == Operation.Kind.REPAIR) {
      entry.save(instance.orElseThrow().withStatus(InstanceStatus.PROVISIONING));
    }
    return new OperationRecord(
        number,
        operation.kind(),
        operation.instanceId(),
        instance.map(Instance::status).orElse(null),
        OperationRecord.Progress.RUNNING_STEPS,
        false,
        null);
  }
}
