package dev.sutler.runtime.run;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.runtime.transaction.StackTransaction;
import dev.sutler.schemas.EventType;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.state.Instance;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes down the part of a plan that touches only the state: drift, moves, imports, forgets. */
final class StateOnlyChanges {
  private StateOnlyChanges() {}

  static void record(StackTransaction transaction, Plan plan) {
    for (Instance gone : plan.vanished()) {
      transaction.remove(gone);
      transaction.announce(EventType.RESOURCE_DESTROYED, gone);
    }
    for (Instance spared : plan.forgotten()) {
      transaction.remove(spared);
      transaction.announce(EventType.RESOURCE_FORGOTTEN, spared);
      transaction.progress(spared.address(), "Forgotten; the object stays");
    }
    Set<InstanceAddress> imported =
        plan.changes().stream()
            .filter(change -> change.importKey() != null)
            .map(Change::address)
            .collect(Collectors.toSet());
    for (Instance record : plan.updatedRecords()) {
      Instance before = transaction.instance(record.id()).orElse(record);
      transaction.save(record);
      if (record.deposedKey() == null && imported.contains(record.address())) {
        transaction.announce(EventType.RESOURCE_IMPORTED, record);
        transaction.progress(record.address(), "Imported");
      } else if (!before.address().equals(record.address())) {
        transaction.announce(
            EventType.RESOURCE_MOVED,
            record.address(),
            transaction.publicView(record).resource(null, before.address()));
      } else if (!before.attributes().equals(record.attributes())
          || !Objects.equals(before.provisioning().endpoint(), record.provisioning().endpoint())) {
        transaction.announce(EventType.RESOURCE_UPDATED, record);
      }
    }
  }
}
