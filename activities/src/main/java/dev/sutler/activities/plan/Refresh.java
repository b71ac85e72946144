package dev.sutler.activities.plan;

import dev.sutler.activities.provider.Inquiry;
import dev.sutler.activities.provider.Provider;
import dev.sutler.activities.provider.ResourceType;
import dev.sutler.activities.provider.StoredAttributes;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.InstanceStatus;
import dev.sutler.activities.state.ResourceObject;
import dev.sutler.activities.state.Settling;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.value.Value;
import java.util.Optional;
import java.util.Set;

/** Brings a stored instance up to date before it is compared with the configuration. */
final class Refresh {
  private Refresh() {}

  /** Where the instance belongs if its block has gained or lost {@code count}. */
  static Instance moved(Instance instance, Blueprint blueprint, Set<InstanceAddress> taken) {
    InstanceAddress from = instance.address();
    InstanceKey first = InstanceKey.of(0);
    if (!from.key().equals(InstanceKey.NONE) && !from.key().equals(first)) {
      return instance;
    }
    InstanceAddress to =
        from.block().instance(from.module(), from.key().equals(first) ? InstanceKey.NONE : first);
    boolean moves =
        blueprint.block(from.block()).filter(block -> block.fits(to.key())).isPresent()
            && !taken.contains(to);
    return moves ? instance.withAddress(to) : instance;
  }

  /** The instance as its provider sees it now, or nothing if its object is gone. */
  static Optional<Instance> read(
      Instance instance, Blueprint blueprint, RunScope scope, boolean ask) {
    if (instance.status() == InstanceStatus.UNCONFIRMED) {
      throw DiagnosticsException.error(
          "unconfirmed-instance",
          instance.address() + " is unconfirmed",
          "Its creation was cut short, so it may or may not exist. "
              + Settling.adviceFor(instance.address()),
          null);
    }
    ResourceType type = blueprint.typeOf(instance);
    Inquiry inquiry = blueprint.inquiry(instance);
    ResourceObject stored = instance.object();
    if (stored.attributes().isNull()) {
      return Optional.of(instance);
    }
    Value upgraded =
        inquiry.ask(
            () ->
                scope
                    .provider(type.provider())
                    .upgrade(
                        type.name(),
                        stored.schemaVersion(),
                        new StoredAttributes.Typed(stored.attributes().deepUnmarked())));
    Provider.Snapshot known =
        new Provider.Snapshot(upgraded, stored.privateData(), stored.identity());
    return (ask
            ? inquiry.ask(
                () -> scope.provider(type.provider()).read(type.name(), instance.id(), known))
            : Optional.of(known))
        .map(
            found ->
                instance.withObject(type.object(found, stored.attributes(), stored.partial())));
  }
}
