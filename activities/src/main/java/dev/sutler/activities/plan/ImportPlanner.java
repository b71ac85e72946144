package dev.sutler.activities.plan;

import dev.sutler.activities.plan.provisioner.Hooks;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.InstanceStatus;
import dev.sutler.activities.state.State;
import dev.sutler.activities.state.StoredHooks;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Plans {@code sutler import}: one object enters the state, and nothing else is looked at. */
final class ImportPlanner {
  private ImportPlanner() {}

  /** {@code existing} holds the objects of the state. */
  static Decision plan(Adoption adoption, Blueprint blueprint, State state, RunScope existing) {
    InstanceAddress address = adoption.address();
    ResourceBlock block =
        blueprint
            .block(address.block())
            .filter(found -> address.mode() == ResourceMode.MANAGED && found.fits(address.key()))
            .orElseThrow(() -> Imports.undeclared(address, null));
    Optional<Instance> earlier = state.current(address);
    if (earlier.filter(found -> found.status() != InstanceStatus.UNCONFIRMED).isPresent()) {
      throw Imports.invalid(
          "The stack already manages an object as %s. To put another there, first `sutler state rm` it."
              .formatted(address),
          null);
    }
    Imports.Request request =
        new Imports.Request(address, Value.of(adoption.id()), block.config().range());
    String id = earlier.map(Instance::id).orElseGet(() -> UUID.randomUUID().toString());
    Instance found = block.ordered(Imports.fetch(block.type(), request, id, existing));
    if (earlier.isPresent() && !block.steps().creation().isEmpty()) {
      found = found.withStatus(InstanceStatus.TAINTED);
    }
    StoredHooks hooks =
        new Hooks()
            .store(block.steps(), StoredHooks.NONE, existing.in(found, block.steps().captures()));
    Change change = Change.of(found, ChangeAction.NO_OP, Reason.NONE, found.attributes());
    return new Decision(change.imported(request.key()), List.of(), found.withHooks(hooks));
  }
}
