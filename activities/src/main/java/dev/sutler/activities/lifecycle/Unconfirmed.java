package dev.sutler.activities.lifecycle;

import dev.sutler.activities.apply.ApplyResult;
import dev.sutler.activities.journal.Entry;
import dev.sutler.activities.journal.TaintCause;
import dev.sutler.activities.plan.Operation;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.InstanceStatus;
import dev.sutler.activities.state.Settling;
import dev.sutler.activities.store.Milestone;
import dev.sutler.activities.store.Milestone.What;
import dev.sutler.schemas.EventType;
import java.util.Optional;

/**
 * Creates that were cut short inside a provider, so that nobody knows whether the object exists.
 */
public final class Unconfirmed {

  private Unconfirmed() {}

  /**
   * Saves and announces the instance as unconfirmed, and returns the words that say how to settle
   * it.
   */
  public static String mark(Entry entry, int operation, Instance instance, String because) {
    Instance unconfirmed = instance.withStatus(InstanceStatus.UNCONFIRMED);
    entry.save(unconfirmed);
    entry.announce(EventType.RESOURCE_UNCONFIRMED, unconfirmed);
    String message =
        "It is unconfirmed: %s while its provider was creating it, so it may or may not exist, and it is not created again. %s"
            .formatted(because, Settling.adviceFor(instance.address()));
    entry.progress(
        instance.address(),
        message,
        Milestone.of(What.UNCONFIRMED, operation, Operation.Kind.CREATE));
    return message;
  }

  /**
   * Records a provider's answer that came after its worker had lost the run. Nobody else can know
   * it, so it is taken without the fencing token, unless a user has settled the instance meanwhile.
   */
  static void settleLate(Entry entry, Operation operation, ApplyResult result) {
    Optional<Instance> pending =
        entry.instance(operation.instanceId()).filter(instance -> instance.attributes().isNull());
    if (pending.isEmpty()) {
      return;
    }
    Instance made =
        result instanceof ApplyResult.Done done
            ? done.instance()
            : ((ApplyResult.Failed) result).partial();
    if (made == null) {
      entry.remove(pending.get());
      entry.announce(EventType.RESOURCE_FORGOTTEN, pending.get());
      Optional.ofNullable(operation.deposes())
          .flatMap(entry::instance)
          .ifPresent(old -> entry.save(old.withDeposedKey(null)));
    } else {
      entry.save(made);
      entry.announce(
          EventType.RESOURCE_CREATED,
          made.address(),
          entry.publicView(made).resource(operation.deposes(), null));
      if (made.status() == InstanceStatus.READY) {
        entry.announce(EventType.RESOURCE_PROVISIONED, made);
      } else {
        entry.taint(made, TaintCause.of("it was created after its run had given it up"));
      }
    }
  }
}
