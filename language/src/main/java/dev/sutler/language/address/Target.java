package dev.sutler.language.address;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Optional;

/**
 * A part of a stack: a module with all inside it, or a resource. Where the last name has no key, it
 * means all its instances.
 *
 * @param resource absent for a whole module
 */
public record Target(ModuleInstance module, Optional<InstanceAddress> resource) {
  /** Reads the text form, or throws an IllegalArgumentException whose message is fit for a user. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Target parse(String text) {
    return AddressReader.read(text, AddressReader::target);
  }

  public boolean covers(InstanceAddress address) {
    if (!touches(address.block())) {
      return false;
    }
    if (resource.isPresent()) {
      return module.equals(address.module()) && matches(resource.get().key(), address.key());
    }
    ModuleInstance outer = address.module().ancestor(module.steps().size());
    return module.parent().equals(outer.parent())
        && matches(module.call().key(), outer.call().key());
  }

  /** Whether instances of the block may be covered. */
  public boolean touches(BlockAddress block) {
    return resource
        .map(named -> named.block().equals(block))
        .orElseGet(() -> module.path().contains(block.module()));
  }

  /** Whether it picks an instance of a module or a resource anywhere. */
  public boolean hasKey() {
    return !module.equals(module.path().unkeyed())
        || resource.filter(named -> !named.key().equals(InstanceKey.NONE)).isPresent();
  }

  private static boolean matches(InstanceKey wanted, InstanceKey key) {
    return wanted.equals(InstanceKey.NONE) || wanted.equals(key);
  }

  @JsonValue
  @Override
  public String toString() {
    return resource.map(InstanceAddress::toString).orElseGet(module::toString);
  }
}
