package dev.sutler.language.address;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.stream.Stream;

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

  public ModulePath child(String name) {
    return new ModulePath(Stream.concat(names.stream(), Stream.of(name)).toList());
  }

  /** The module that calls this one, which is not the root. */
  public ModulePath parent() {
    return new ModulePath(names.subList(0, names.size() - 1));
  }

  /** The name of the call that makes this module, which is not the root. */
  public String name() {
    return names.get(names.size() - 1);
  }

  /** Whether the other is this module or lies inside it. */
  public boolean contains(ModulePath other) {
    return other.names.size() >= names.size() && other.names.subList(0, names.size()).equals(names);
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
