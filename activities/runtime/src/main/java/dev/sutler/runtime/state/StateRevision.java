package dev.sutler.runtime.state;

import dev.sutler.runtime.transaction.StackTransaction;
import dev.sutler.runtime.transaction.TaintCause;
import dev.sutler.schemas.EventType;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.terraform.state.State;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Saves edited instances, and announces how each differs. Data sources are in no CMDB. */
public final class StateRevision {
  private final StackTransaction transaction;
  private final State state;
  private final Map<String, Instance> before = new HashMap<>();

  public StateRevision(StackTransaction transaction, State state) {
    this.transaction = transaction;
    this.state = state;
    state.instances().forEach(instance -> before.put(instance.id(), instance));
  }

  /** Makes these the stack's only instances. */
  public void replaceAll(List<Instance> instances) {
    Set<String> staying = instances.stream().map(Instance::id).collect(Collectors.toSet());
    state.instances().stream().filter(old -> !staying.contains(old.id())).forEach(this::forget);
    instances.forEach(this::save);
  }

  public void forget(Instance instance) {
    transaction.remove(instance);
    transaction.announce(EventType.RESOURCE_FORGOTTEN, instance);
  }

  public void save(Instance instance) {
    Instance old = before.get(instance.id());
    if (instance.equals(old)) {
      return;
    }
    transaction.save(instance);
    if (old == null) {
      transaction.announce(EventType.RESOURCE_IMPORTED, instance);
    } else {
      announceDifference(old, instance);
    }
  }

  private void announceDifference(Instance old, Instance instance) {
    if (!old.address().equals(instance.address())) {
      transaction.announce(
          EventType.RESOURCE_MOVED,
          instance.address(),
          transaction.publicView(instance).resource(null, old.address()));
    }
    if (!old.attributes().equals(instance.attributes())
        || !Objects.equals(old.provisioning().endpoint(), instance.provisioning().endpoint())
        || (old.deposedKey() == null) != (instance.deposedKey() == null)) {
      transaction.announce(EventType.RESOURCE_UPDATED, instance);
    }
    if (old.status() != instance.status()) {
      if (instance.status() == InstanceStatus.TAINTED) {
        transaction.taint(instance, TaintCause.BY_USER);
      } else if (instance.status() == InstanceStatus.OUTDATED) {
        transaction.outdate(
            instance, TaintCause.outsideRun("an edit of the state left it owing steps"));
      } else {
        transaction.announce(EventType.RESOURCE_UNTAINTED, instance);
      }
    }
  }
}
