package dev.sutler.terraform.plan;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValuePath;
import dev.sutler.terraform.state.Instance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What happens to one instance.
 *
 * @param previousAddress where it was, if it moves
 * @param before its attributes, or a null
 * @param after its attributes, unknown in part, or a null
 * @param replacePaths the attributes that cannot be changed in place
 * @param taint what went wrong with it, as a clause, if it is tainted
 * @param steps the creation steps that will run
 * @param hooks the destroy hooks that will run
 * @param hooksStored whether the hooks are those stored with it, its block being gone
 * @param importKey the id or the identity by which its object is imported, if it is
 */
public record Change(
    InstanceAddress address,
    @Nullable InstanceAddress previousAddress,
    @Nullable String deposedKey,
    String provider,
    long schemaVersion,
    ChangeAction action,
    ChangeReason reason,
    Value before,
    Value after,
    List<ValuePath> replacePaths,
    @Nullable String taint,
    List<PlannedStep> steps,
    List<PlannedStep> hooks,
    boolean hooksStored,
    @Nullable Value importKey) {

  public Change {
    replacePaths = List.copyOf(replacePaths);
    steps = List.copyOf(steps);
    hooks = List.copyOf(hooks);
  }

  /** A change to a stored instance in which nothing runs. */
  public static Change of(
      Instance instance, ChangeAction action, ChangeReason reason, Value after) {
    return new Change(
        instance.address(),
        null,
        instance.deposedKey(),
        instance.object().provider().source().toString(),
        instance.object().schemaVersion(),
        action,
        reason,
        instance.attributes(),
        after,
        List.of(),
        null,
        List.of(),
        List.of(),
        false,
        null);
  }

  /** Whether the object or its place in the state changes. */
  public boolean matters() {
    return action != ChangeAction.NO_OP || previousAddress != null || importKey != null;
  }

  /** The actions as Terraform's JSON lists them. */
  public List<String> actions() {
    return action.actions();
  }

  public Change movedFrom(InstanceAddress previous) {
    return with(previous, importKey);
  }

  public Change imported(Value key) {
    return with(previousAddress, key);
  }

  private Change with(@Nullable InstanceAddress previous, @Nullable Value key) {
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
        hooksStored,
        key);
  }

  @Override
  public String toString() {
    return address + " " + String.join("+", actions());
  }
}
