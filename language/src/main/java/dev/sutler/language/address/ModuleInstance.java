package dev.sutler.language.address;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One instance of a module, such as {@code module.net["eu"]}. Shallower ones sort first. */
public record ModuleInstance(List<Step> steps) implements Comparable<ModuleInstance> {
  public static final ModuleInstance ROOT = new ModuleInstance(List.of());

  private static final Comparator<Step> STEP_ORDER =
      Comparator.comparing(Step::name).thenComparing(Step::key);

  /** One instance of one module call. */
  public record Step(String name, InstanceKey key) {}

  public ModuleInstance {
    steps = List.copyOf(steps);
  }

  /** Reads the text form, which is empty for the root. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static ModuleInstance parse(String text) {
    return AddressReader.read(text, AddressReader::module);
  }

  public boolean isRoot() {
    return steps.isEmpty();
  }

  public ModuleInstance child(String name, InstanceKey key) {
    return new ModuleInstance(
        Stream.concat(steps.stream(), Stream.of(new Step(name, key))).toList());
  }

  /** The instance that calls this one, which is not the root. */
  public ModuleInstance parent() {
    return ancestor(steps.size() - 1);
  }

  /** The enclosing instance at a depth, which is 0 for the root. */
  public ModuleInstance ancestor(int depth) {
    return depth == steps.size() ? this : new ModuleInstance(steps.subList(0, depth));
  }

  /** The last step of an instance that is not the root. */
  public Step call() {
    return steps.get(steps.size() - 1);
  }

  public ModulePath path() {
    return new ModulePath(steps.stream().map(Step::name).toList());
  }

  @Override
  public int compareTo(ModuleInstance other) {
    int order = Integer.compare(steps.size(), other.steps.size());
    for (int i = 0; order == 0 && i < steps.size(); i++) {
      order = STEP_ORDER.compare(steps.get(i), other.steps.get(i));
    }
    return order;
  }

  @JsonValue
  @Override
  public String toString() {
    return steps.stream()
        .map(step -> "module." + step.name() + step.key())
        .collect(Collectors.joining("."));
  }
}
