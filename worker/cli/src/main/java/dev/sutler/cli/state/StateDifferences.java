package dev.sutler.cli.state;

import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.State;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** What a rollback did to a state, by addresses and names. No value is shown. */
final class StateDifferences {
  private StateDifferences() {}

  static List<String> between(State before, State after) {
    List<String> lines = new ArrayList<>();
    Map<String, Instance> left = new LinkedHashMap<>();
    before.instances().forEach(instance -> left.put(instance.id(), instance));
    for (Instance now : after.instances()) {
      Instance was = left.remove(now.id());
      if (was == null) {
        lines.add("Restored " + name(now));
      } else if (!was.address().equals(now.address())) {
        lines.add("Moved " + name(was) + " to " + name(now));
      } else if (!was.equals(now)) {
        lines.add("Changed " + name(now));
      }
    }
    left.values().forEach(gone -> lines.add("Removed " + name(gone)));

    Set<String> outputs = new TreeSet<>(before.outputs().keySet());
    outputs.addAll(after.outputs().keySet());
    outputs.stream()
        .filter(name -> !Objects.equals(before.outputs().get(name), after.outputs().get(name)))
        .forEach(name -> lines.add("Changed the output " + name));
    return lines.isEmpty() ? List.of("No instance or output has changed.") : lines;
  }

  private static String name(Instance instance) {
    String key = instance.deposedKey();
    return instance.address() + (key == null ? "" : " (deposed object " + key + ")");
  }
}
