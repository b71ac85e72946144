package dev.sutler.language.address;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Comparator;

/** One resource object, such as {@code module.net["eu"].aws_instance.web[0]}. */
public record InstanceAddress(
    ModuleInstance module, ResourceMode mode, String type, String name, InstanceKey key)
    implements Comparable<InstanceAddress> {
  private static final Comparator<InstanceAddress> ORDER =
      Comparator.comparing(InstanceAddress::module)
          .thenComparing(InstanceAddress::mode)
          .thenComparing(InstanceAddress::type)
          .thenComparing(InstanceAddress::name)
          .thenComparing(InstanceAddress::key);

  /** Reads the text form, or throws an IllegalArgumentException whose message is fit for a user. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static InstanceAddress parse(String text) {
    return AddressReader.read(text, AddressReader::instance);
  }

  public BlockAddress block() {
    return new BlockAddress(module.path(), mode, type, name);
  }

  @Override
  public int compareTo(InstanceAddress other) {
    return ORDER.compare(this, other);
  }

  @JsonValue
  @Override
  public String toString() {
    return (module.isRoot() ? "" : module + ".") + mode.prefix() + type + "." + name + key;
  }
}
