package dev.sutler.terraform.apply;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.block.OutputConfig;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticRenderer;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.terraform.graph.InstanceGroups;
import dev.sutler.terraform.plan.OutputChange;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.scope.RunScope;
import dev.sutler.terraform.scope.ValidatedConfiguration;
import dev.sutler.terraform.state.OutputValue;
import dev.sutler.terraform.state.StateSize;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The outputs at the end of a run.
 *
 * @param values all that are to be stored; one that cannot be evaluated keeps its earlier value
 * @param errors mistakes in their expressions, ready to be shown, which fail the run
 * @param diagnostics the same mistakes, not yet rendered
 * @param warnings the checks that fail, ready to be shown
 */
public record FinalOutputs(
    Map<String, OutputValue> values,
    List<String> errors,
    List<Diagnostic> diagnostics,
    List<String> warnings) {
  /**
   * Evaluates the outputs and the last checks. As in Terraform, one that depends on an unfinished
   * instance gets its planned value if the plan knew it, and else keeps its earlier one.
   */
  static FinalOutputs after(
      Plan plan,
      List<InstanceAddress> unfinished,
      ValidatedConfiguration validated,
      RunScope scope,
      Map<String, OutputValue> earlierOutputs,
      StateSize size) {
    Set<String> waiting = new InstanceGroups(validated, plan.operations()).outputsAfter(unfinished);
    Map<String, OutputValue> values = new TreeMap<>(earlierOutputs);
    Diagnostics diagnostics = new Diagnostics();
    for (OutputChange change : plan.outputChanges()) {
      OutputConfig output = validated.inputs().configuration().root().outputs().get(change.name());
      if (output == null || plan.options().destroy()) {
        values.remove(change.name());
      } else if (!waiting.contains(change.name())) {
        diagnostics
            .attempt(
                () -> {
                  Optional<OutputValue> found = scope.output(output);
                  found.ifPresent(value -> size.require(change.name(), value, output.range()));
                  return found;
                })
            .filter(found -> found.map(present -> present.value().isWhollyKnown()).orElse(true))
            .ifPresent(
                found -> values.compute(change.name(), (name, earlier) -> found.orElse(null)));
      } else if (change.after() == null || change.after().value().isWhollyKnown()) {
        values.compute(change.name(), (name, earlier) -> change.after());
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
    Set<String> shown = Set.copyOf(plan.warnings());
    List<String> errors = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    for (Diagnostic problem : diagnostics.toList()) {
      String text = DiagnosticRenderer.render(List.of(problem));
      if (problem.isError()) {
        errors.add(text);
      } else if (!shown.contains(text)) {
        warnings.add(text);
      }
    }
    List<Diagnostic> mistakes = diagnostics.toList().stream().filter(Diagnostic::isError).toList();
    return new FinalOutputs(values, errors, mistakes, warnings);
  }
}
