package dev.sutler.activities.apply;

import dev.sutler.activities.plan.Blueprint;
import dev.sutler.activities.plan.OutputChange;
import dev.sutler.activities.plan.Plan;
import dev.sutler.activities.plan.RunScope;
import dev.sutler.activities.state.Output;
import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.config.OutputConfig;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticRenderer;
import dev.sutler.language.diagnostic.Diagnostics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The outputs at the end of a run.
 *
 * @param values all that are to be stored; one that cannot be evaluated keeps its earlier value
 * @param errors mistakes in their expressions, ready to be shown, which fail the run
 * @param warnings the checks that fail, ready to be shown
 */
public record Outputs(Map<String, Output> values, List<String> errors, List<String> warnings) {
  /**
   * Evaluates the outputs and the last checks. Those that depend on unfinished blocks keep their
   * earlier values.
   */
  static Outputs after(
      Plan plan,
      Set<BlockAddress> unfinished,
      Blueprint blueprint,
      RunScope scope,
      Map<String, Output> earlierOutputs) {
    Set<String> waiting = blueprint.outputsAfter(unfinished::contains);
    Map<String, Output> values = new TreeMap<>(earlierOutputs);
    Diagnostics diagnostics = new Diagnostics();
    for (OutputChange change : plan.outputChanges()) {
      OutputConfig output = blueprint.inputs().configuration().root().outputs().get(change.name());
      if (output == null || plan.options().destroy()) {
        values.remove(change.name());
      } else if (!waiting.contains(change.name())) {
        diagnostics
            .attempt(() -> scope.output(output))
            .filter(found -> found.map(present -> present.value().isWhollyKnown()).orElse(true))
            .ifPresent(
                found -> values.compute(change.name(), (name, earlier) -> found.orElse(null)));
      }
    }
    if (unfinished.isEmpty()
        && !plan.options().destroy()
        && !plan.options().refreshOnly()
        && plan.options().targets().isEmpty()) {
      scope.checkTheRest(diagnostics);
    }
    scope.providers().ephemerals().closeAll();
    diagnostics.addAll(scope.providers().takeWarnings());
    Map<Boolean, List<String>> texts =
        diagnostics.toList().stream()
            .collect(
                Collectors.partitioningBy(
                    Diagnostic::isError,
                    Collectors.mapping(
                        problem -> DiagnosticRenderer.render(List.of(problem)),
                        Collectors.toList())));
    Set<String> shown = Set.copyOf(plan.warnings());
    return new Outputs(
        values,
        texts.getOrDefault(true, List.of()),
        texts.getOrDefault(false, List.of()).stream()
            .filter(warning -> !shown.contains(warning))
            .toList());
  }
}
