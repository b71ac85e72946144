package dev.sutler.language.address;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;

/** A module in the configuration: the names of the calls that lead to it from the root. */
public record ModulePath(List<String> names) implements Comparable<ModulePath> {
  public static final ModulePath ROOT = new ModulePath(List.of());

  public ModulePath {
    names = List.copyOf(names);
  }

  /** Reads {@code module.a.module.b}, or nothing for the root. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static ModulePath parse(String text) {
    ModuleInstance instance = ModuleInstance.parse(text);
    if (!instance.equals(instance.path().unkeyed())) {
      throw new IllegalArgumentException(
          "\"" + text + "\" has a key, so it is not a whole module.");
    }
    return instance.path();
  }

  public boolean isRoot() {
    return names.isEmpty();
  }

  /** The instance of this module when none of the calls has count or for_each. */
  public ModuleInstance unkeyed() {
    return new ModuleInstance(
        names.stream().map(name -> new ModuleInstance.Step(name, InstanceKey.NONE)).toList());
  }

  @Override
  public int compareTo(ModulePath other) {
    return unkeyed().compareTo(other.unkeyed());
  }

  @JsonValue
  @Override
  public String toString() {
    return unkeyed().toString();
  }
}
