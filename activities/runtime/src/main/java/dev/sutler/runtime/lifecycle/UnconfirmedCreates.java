package dev.sutler.runtime.lifecycle;

import dev.sutler.runtime.document.Milestone;
import dev.sutler.runtime.document.Milestone.What;
import dev.sutler.runtime.transaction.StackTransaction;
import dev.sutler.runtime.transaction.TaintCause;
import dev.sutler.schemas.EventType;
import dev.sutler.terraform.apply.ApplyResult;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.terraform.state.UnconfirmedAdvice;
import java.util.Optional;

/**
 * Creates that were cut short inside a provider, so that nobody knows whether the object exists.
 */
public final class UnconfirmedCreates {

  private UnconfirmedCreates() {}

  /**
   * Saves and announces the instance as unconfirmed, and returns the words that say how to settle
   * it.
   */
  public static String mark(
      StackTransaction transaction, int operation, Instance instance, String because) {
    Instance unconfirmed = instance.withStatus(InstanceStatus.UNCONFIRMED);
    transaction.save(unconfirmed);
    transaction.announce(EventType.RESOURCE_UNCONFIRMED, unconfirmed);
    String message =
        "It is unconfirmed: %s while its provider was creating it, so it may or may not exist, and it is not created again. %s"
            .formatted(because, UnconfirmedAdvice.adviceFor(instance.address()));
    transaction.progress(
        instance.address(),
        message,
        Milestone.of(What.UNCONFIRMED, operation, Operation.Kind.CREATE));
    return message;
  }

  /**
   * Records a provider's answer that came after its worker had lost the run. Nobody else can know
   * it, so it is taken without the fencing token, unless a user has settled the instance meanwhile.
   */
  static void settleLate(StackTransaction transaction, Operation operation, ApplyResult result) {
    Optional<Instance> pending =
        transaction
            .instance(operation.instanceId())
            .filter(instance -> instance.attributes().isNull());
    if (pending.isEmpty()) {
      return;
    }
    Instance made =
        result instanceof ApplyResult.Done done
            ? done.instance()
            : ((ApplyResult.Failed) result).partial();
    if (made == null) {
      transaction.remove(pending.get());
      transaction.announce(EventType.RESOURCE_FORGOTTEN, pending.get());
      Optional.ofNullable(operation.deposes())
          .flatMap(transaction::instance)
          .ifPresent(old -> transaction.save(old.withDeposedKey(null)));
    } else {
      transaction.created(made, operation.deposes());
      if (made.status() == InstanceStatus.READY) {
        transaction.announce(EventType.RESOURCE_PROVISIONED, made);
      } else {
        transaction.taint(
            made, TaintCause.outsideRun("it was created after its run had given it up"));
      }
    }
  }
}
