package dev.sutler.activities.plan;

import dev.sutler.activities.state.Output;
import dev.sutler.activities.state.State;
import dev.sutler.language.config.OutputConfig;
import dev.sutler.language.diagnostic.Diagnostics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Compares the configuration's outputs with the stored ones. */
final class OutputPlanner {
  private OutputPlanner() {}

  /** An output that depends on a block outside the targets is left out, and so keeps its value. */
  static List<OutputChange> apply(
      Blueprint blueprint, State state, Targets targets, RunScope scope, Diagnostics diagnostics) {
    Map<String, OutputConfig> declared = blueprint.inputs().configuration().root().outputs();
    Set<String> names = new TreeSet<>(declared.keySet());
    names.addAll(state.outputs().keySet());
    names.removeAll(blueprint.outputsAfter(block -> !targets.coverAllOf(block)));
    List<OutputChange> changes = new ArrayList<>();
    for (String name : names) {
      Optional<OutputConfig> output = Optional.ofNullable(declared.get(name));
      diagnostics.collect(
          () ->
              changes.add(
                  change(
                      name,
                      state.outputs().get(name),
                      output.flatMap(scope::output).orElse(null))));
    }
    return changes;
  }

  static List<OutputChange> destroy(
      Blueprint blueprint, State state, Targets targets, boolean everything) {
    Set<String> losing = blueprint.outputsAfter(targets::touch);
    return state.outputs().entrySet().stream()
        .filter(output -> everything || losing.contains(output.getKey()))
        .map(output -> change(output.getKey(), output.getValue(), null))
        .toList();
  }

  private static OutputChange change(String name, @Nullable Output before, @Nullable Output after) {
    ChangeAction action = ChangeAction.UPDATE;
    if (Objects.equals(before, after)) {
      action = ChangeAction.NO_OP;
    } else if (before == null || after == null) {
      action = before == null ? ChangeAction.CREATE : ChangeAction.DELETE;
    }
    return new OutputChange(name, action, before, after);
  }
}
