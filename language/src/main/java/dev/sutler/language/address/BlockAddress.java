package dev.sutler.language.address;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Comparator;

/** A resource or data block in the configuration, such as {@code module.net.aws_vpc.main}. */
public record BlockAddress(ModulePath module, ResourceMode mode, String type, String name)
    implements Comparable<BlockAddress> {
  private static final Comparator<BlockAddress> ORDER =
      Comparator.comparing(BlockAddress::module)
          .thenComparing(BlockAddress::mode)
          .thenComparing(BlockAddress::type)
          .thenComparing(BlockAddress::name);

  /** A resource block of the root module. */
  public static BlockAddress managed(String type, String name) {
    return new BlockAddress(ModulePath.ROOT, ResourceMode.MANAGED, type, name);
  }

  /** Reads the text form, or throws an IllegalArgumentException whose message is fit for a user. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static BlockAddress parse(String text) {
    InstanceAddress instance = InstanceAddress.parse(text);
    if (!instance.equals(instance.block().instance(InstanceKey.NONE))) {
      throw new IllegalArgumentException("\"" + text + "\" has a key, so it is not a whole block.");
    }
    return instance.block();
  }

  /** An instance of this block in modules that have no count or for_each. */
  public InstanceAddress instance(InstanceKey key) {
    return instance(module.unkeyed(), key);
  }

  public InstanceAddress instance(ModuleInstance in, InstanceKey key) {
    return new InstanceAddress(in, mode, type, name, key);
  }

  @Override
  public int compareTo(BlockAddress other) {
    return ORDER.compare(this, other);
  }

  @JsonValue
  @Override
  public String toString() {
    return instance(InstanceKey.NONE).toString();
  }
}
