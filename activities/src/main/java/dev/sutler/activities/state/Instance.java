package dev.sutler.activities.state;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.value.Value;
import java.util.HexFormat;
import java.util.List;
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

  /** The key under which the instance with this id is deposed. */
  public static String deposedKeyOf(String id) {
    return HexFormat.of().toHexDigits(id.hashCode());
  }

  public Value attributes() {
    return object.attributes();
  }

  public Instance withAddress(InstanceAddress address) {
    return new Instance(
        id,
        address,
        deposedKey,
        status,
        object,
        dependencies,
        createBeforeDestroy,
        hooks,
        provisioning);
  }

  public Instance withDeposedKey(@Nullable String deposedKey) {
    return new Instance(
        id,
        address,
        deposedKey,
        status,
        object,
        dependencies,
        createBeforeDestroy,
        hooks,
        provisioning);
  }

  public Instance withStatus(InstanceStatus status) {
    return new Instance(
        id,
        address,
        deposedKey,
        status,
        object,
        dependencies,
        createBeforeDestroy,
        hooks,
        provisioning);
  }

  public Instance withObject(ResourceObject object) {
    return new Instance(
        id,
        address,
        deposedKey,
        status,
        object,
        dependencies,
        createBeforeDestroy,
        hooks,
        provisioning);
  }

  public Instance withOrdering(List<BlockAddress> dependencies, boolean createBeforeDestroy) {
    return new Instance(
        id,
        address,
        deposedKey,
        status,
        object,
        dependencies,
        createBeforeDestroy,
        hooks,
        provisioning);
  }

  public Instance withHooks(StoredHooks hooks) {
    return new Instance(
        id,
        address,
        deposedKey,
        status,
        object,
        dependencies,
        createBeforeDestroy,
        hooks,
        provisioning);
  }

  public Instance withProvisioning(Provisioning provisioning) {
    return new Instance(
        id,
        address,
        deposedKey,
        status,
        object,
        dependencies,
        createBeforeDestroy,
        hooks,
        provisioning);
  }

  @Override
  public String toString() {
    return address + (deposedKey == null ? "" : " (deposed " + deposedKey + ")") + ", " + status;
  }
}
