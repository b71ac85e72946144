package dev.sutler.activities.plan;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValuePath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What happens to one instance.
 *
 * @param previousAddress where it was, if its block has gained or lost {@code count}
 * @param before its attributes, or a null
 * @param after its attributes, unknown in part, or a null
 * @param replacePaths the attributes that cannot be changed in place
 * @param taint what went wrong with it, as a clause, if it is tainted
 * @param steps the creation steps that will run
 * @param hooks the destroy hooks that will run
 * @param hooksStored whether the hooks are those stored with it, its block being gone
 */
public record Change(
    InstanceAddress address,
    @Nullable InstanceAddress previousAddress,
    @Nullable String deposedKey,
    String provider,
    long schemaVersion,
    ChangeAction action,
    Reason reason,
    Value before,
    Value after,
    List<ValuePath> replacePaths,
    @Nullable String taint,
    List<PlannedStep> steps,
    List<PlannedStep> hooks,
    boolean hooksStored) {

  public Change {
    replacePaths = List.copyOf(replacePaths);
    steps = List.copyOf(steps);
    hooks = List.copyOf(hooks);
  }

  /** The actions as Terraform's JSON lists them. */
  public List<String> actions() {
    return action.actions();
  }

  Change movedFrom(InstanceAddress previous) {
    return new Change(
        address,
        previous,
        deposedKey,
        provider,
        schemaVersion,
        action,
        reason,
        before,
        after,
        replacePaths,
        taint,
        steps,
        hooks,
        hooksStored);
  }

  @Override
  public String toString() {
    return address + " " + String.join("+", actions());
  }
}
