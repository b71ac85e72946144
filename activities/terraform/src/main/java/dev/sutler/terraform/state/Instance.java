package dev.sutler.terraform.state;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.value.Value;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One resource object with all that is recorded about it.
 *
 * @param id new for a replacement, and kept across moves
 * @param deposedKey set once a replacement has taken its address
 * @param dependencies the blocks that it refers to, and that therefore outlive it
 */
public record Instance(
    String id,
    InstanceAddress address,
    @Nullable String deposedKey,
    InstanceStatus status,
    ResourceObject object,
    List<BlockAddress> dependencies,
    boolean createBeforeDestroy,
    StoredHooks hooks,
    Provisioning provisioning) {

  public Instance {
    dependencies = List.copyOf(dependencies);
  }

  /** An instance that has only its object so far. */
  public static Instance of(
      String id, InstanceAddress address, InstanceStatus status, ResourceObject object) {
    return new Instance(
        id, address, null, status, object, List.of(), false, StoredHooks.NONE, Provisioning.NONE);
  }

  /** The key under which the instance with this id is deposed. */
  public static String deposedKeyOf(String id) {
    return HexFormat.of().toHexDigits(id.hashCode());
  }

  public Value attributes() {
    return object.attributes();
  }

  public Instance withAddress(InstanceAddress address) {
    return with(copy -> copy.address = address);
  }

  public Instance withDeposedKey(@Nullable String deposedKey) {
    return with(copy -> copy.deposedKey = deposedKey);
  }

  public Instance withStatus(InstanceStatus status) {
    return with(copy -> copy.status = status);
  }

  /** Ready or, if it owes steps, outdated. */
  public Instance established() {
    return withStatus(provisioning.owesSteps() ? InstanceStatus.OUTDATED : InstanceStatus.READY);
  }

  public Instance withObject(ResourceObject object) {
    return with(copy -> copy.object = object);
  }

  public Instance withOrdering(List<BlockAddress> dependencies, boolean createBeforeDestroy) {
    return with(
        copy -> {
          copy.dependencies = dependencies;
          copy.createBeforeDestroy = createBeforeDestroy;
        });
  }

  public Instance withHooks(StoredHooks hooks) {
    return with(copy -> copy.hooks = hooks);
  }

  public Instance withProvisioning(Provisioning provisioning) {
    return with(copy -> copy.provisioning = provisioning);
  }

  @Override
  public String toString() {
    return address + (deposedKey == null ? "" : " (deposed " + deposedKey + ")") + ", " + status;
  }

  private Instance with(Consumer<Copy> change) {
    Copy copy = new Copy();
    change.accept(copy);
    return new Instance(
        id,
        copy.address,
        copy.deposedKey,
        copy.status,
        copy.object,
        copy.dependencies,
        copy.createBeforeDestroy,
        copy.hooks,
        copy.provisioning);
  }

  /** The components that can change, starting as they are now. */
  private final class Copy {
    InstanceAddress address = Instance.this.address;
    @Nullable String deposedKey = Instance.this.deposedKey;
    InstanceStatus status = Instance.this.status;
    ResourceObject object = Instance.this.object;
    List<BlockAddress> dependencies = Instance.this.dependencies;
    boolean createBeforeDestroy = Instance.this.createBeforeDestroy;
    StoredHooks hooks = Instance.this.hooks;
    Provisioning provisioning = Instance.this.provisioning;
  }
}
