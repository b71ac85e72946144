package dev.sutler.language.address;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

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
