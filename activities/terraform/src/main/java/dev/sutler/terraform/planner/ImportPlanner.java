package dev.sutler.terraform.planner;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.ChangeAction;
import dev.sutler.terraform.plan.ChangeReason;
import dev.sutler.terraform.plan.ImportRequest;
import dev.sutler.terraform.scope.Imports;
import dev.sutler.terraform.scope.ResourceBlock;
import dev.sutler.terraform.scope.RunScope;
import dev.sutler.terraform.scope.ValidatedConfiguration;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.terraform.state.State;
import dev.sutler.terraform.state.StoredHooks;
import dev.sutler.terraform.step.DestroyHooks;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Plans {@code sutler import}: one object enters the state, and nothing else is looked at. */
final class ImportPlanner {
  private ImportPlanner() {}

  /** {@code existing} holds the objects of the state. */
  static InstanceDecision plan(
      ImportRequest adoption, ValidatedConfiguration validated, State state, RunScope existing) {
    InstanceAddress address = adoption.address();
    ResourceBlock block =
        validated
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
        new DestroyHooks()
            .store(block.steps(), StoredHooks.NONE, existing.in(found, block.steps().captures()));
    Change change = Change.of(found, ChangeAction.NO_OP, ChangeReason.NONE, found.attributes());
    return new InstanceDecision(
        change.imported(request.key()), List.of(), block.located(found.withHooks(hooks), existing));
  }
}
