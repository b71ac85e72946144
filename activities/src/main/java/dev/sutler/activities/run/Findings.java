package dev.sutler.activities.run;

import dev.sutler.activities.journal.Entry;
import dev.sutler.activities.plan.Change;
import dev.sutler.activities.plan.Plan;
import dev.sutler.activities.state.Instance;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.schemas.EventType;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes down the part of a plan that touches only the state: drift, moves, imports, forgets. */
final class Findings {
  private Findings() {}

  static void record(Entry entry, Plan plan) {
    for (Instance gone : plan.vanished()) {
      entry.remove(gone);
      entry.announce(EventType.RESOURCE_DESTROYED, gone);
    }
    for (Instance spared : plan.forgotten()) {
      entry.remove(spared);
      entry.announce(EventType.RESOURCE_FORGOTTEN, spared);
      entry.progress(spared.address(), "Forgotten; the object stays");
    }
    Set<InstanceAddress> imported =
        plan.changes().stream()
            .filter(change -> change.importKey() != null)
            .map(Change::address)
            .collect(Collectors.toSet());
    for (Instance record : plan.updatedRecords()) {
      Instance before = entry.instance(record.id()).orElse(record);
      entry.save(record);
      if (record.deposedKey() == null && imported.contains(record.address())) {
        entry.announce(EventType.RESOURCE_IMPORTED, record);
        entry.progress(record.address(), "Imported");
      } else if (!before.address().equals(record.address())) {
        entry.announce(
            EventType.RESOURCE_MOVED,
            record.address(),
            entry.publicView(record).resource(null, before.address()));
      } else if (!before.attributes().equals(record.attributes())) {
        entry.announce(EventType.RESOURCE_UPDATED, record);
      }
    }
  }
}
