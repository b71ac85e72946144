package dev.sutler.activities.control;

import dev.sutler.activities.journal.Entry;
import dev.sutler.activities.journal.TaintCause;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.InstanceStatus;
import dev.sutler.activities.state.State;
import dev.sutler.schemas.EventType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Saves edited instances, and announces how each differs. Data sources are in no CMDB. */
final class Revision {
  private final Entry entry;
  private final State state;
  private final Map<String, Instance> before = new HashMap<>();

  Revision(Entry entry, State state) {
    this.entry = entry;
    this.state = state;
    state.instances().forEach(instance -> before.put(instance.id(), instance));
  }

  /** Makes these the stack's only instances. */
  void replaceAll(List<Instance> instances) {
    Set<String> staying = instances.stream().map(Instance::id).collect(Collectors.toSet());
    state.instances().stream().filter(old -> !staying.contains(old.id())).forEach(this::forget);
    instances.forEach(this::save);
  }

  void forget(Instance instance) {
    entry.remove(instance);
    entry.announce(EventType.RESOURCE_FORGOTTEN, instance);
  }

  void save(Instance instance) {
    Instance old = before.get(instance.id());
    if (instance.equals(old)) {
      return;
    }
    entry.save(instance);
    if (old == null) {
      entry.announce(EventType.RESOURCE_IMPORTED, instance);
    } else {
      announceDifference(old, instance);
    }
  }

  private void announceDifference(Instance old, Instance instance) {
    if (!old.address().equals(instance.address())) {
      entry.announce(
          EventType.RESOURCE_MOVED,
          instance.address(),
          entry.publicView(instance).resource(null, old.address()));
    }
    if (!old.attributes().equals(instance.attributes())
        || (old.deposedKey() == null) != (instance.deposedKey() == null)) {
      entry.announce(EventType.RESOURCE_UPDATED, instance);
    }
    if (old.status() != instance.status()) {
      if (instance.status() == InstanceStatus.TAINTED) {
        entry.taint(instance, TaintCause.BY_USER);
      } else {
        entry.announce(EventType.RESOURCE_UNTAINTED, instance);
      }
    }
  }
}
