package dev.sutler.terraform.state;

import dev.sutler.language.address.InstanceAddress;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** A stack's instances, by address with the deposed ones after the current, and its outputs. */
public record State(List<Instance> instances, Map<String, OutputValue> outputs) {

  public static final State EMPTY = new State(List.of(), Map.of());

  public State {
    instances =
        instances.stream()
            .sorted(
                Comparator.comparing(Instance::address)
                    .thenComparing(
                        instance -> Objects.requireNonNullElse(instance.deposedKey(), "")))
            .toList();
    outputs = Collections.unmodifiableMap(new TreeMap<>(outputs));
  }

  /** The instance that holds the address and is not deposed. */
  public Optional<Instance> current(InstanceAddress address) {
    return instances.stream()
        .filter(instance -> instance.deposedKey() == null && instance.address().equals(address))
        .findFirst();
  }
}
