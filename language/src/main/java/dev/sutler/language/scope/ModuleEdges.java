package dev.sutler.language.scope;

import dev.sutler.language.config.ModuleConfig;
import dev.sutler.language.config.OutputConfig;
import dev.sutler.language.config.ProvisionerConfig;
import dev.sutler.language.config.ResourceConfig;
import dev.sutler.language.config.VariableConfig;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.scope.Referent.Builtin;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Checks every reference in a module, and notes what each declaration depends on. */
final class ModuleEdges {
  private final ModuleConfig module;
  private final Diagnostics diagnostics;
  private final Map<Node, Map<Node, SourceRange>> edges = new LinkedHashMap<>();

  private ModuleEdges(ModuleConfig module, Diagnostics diagnostics) {
    this.module = module;
    this.diagnostics = diagnostics;
  }

  /** For each declaration, those it refers to, with the place of the first such reference. */
  static Map<Node, Map<Node, SourceRange>> of(ModuleConfig module, Diagnostics diagnostics) {
    ModuleEdges reader = new ModuleEdges(module, diagnostics);
    module.variables().values().forEach(reader::addVariable);
    module
        .locals()
        .forEach(
            (name, local) ->
                reader.add(
                    new Referent.Local(name),
                    reader.checked(List.of(local.expression()), Set.of())));
    module.resources().values().forEach(reader::addResource);
    module.outputs().values().forEach(reader::addOutput);
    return reader.edges;
  }

  /** What a validation refers to is no dependency, as the variable has its value without it. */
  private void addVariable(VariableConfig variable) {
    Referent itself = new Referent.Variable(variable.name());
    add(itself, List.of());
    for (VariableConfig.Validation rule : variable.validations()) {
      if (checked(List.of(rule.condition()), Set.of()).stream()
          .noneMatch(reference -> reference.referent().equals(itself))) {
        diagnostics.error(
            "invalid-validation",
            "Validation of nothing",
            "The condition must refer to %s.".formatted(itself),
            rule.condition().range());
      }
      checked(List.of(rule.errorMessage()), Set.of());
    }
  }

  private void addOutput(OutputConfig output) {
    Referent itself = new Referent.Output(output.name());
    add(itself, checked(List.of(output.value()), Set.of()));
    add(itself, checked(output.dependsOn(), Set.of()));
  }

  private void addResource(ResourceConfig resource) {
    Referent itself = Node.of(resource.address()).referent();
    add(
        itself,
        checked(
            Stream.concat(resource.count().stream(), resource.forEach().stream()).toList(),
            Set.of()));
    add(itself, checked(resource.dependsOn(), Set.of()));

    Set<Builtin> available = new HashSet<>();
    if (resource.count().isPresent()) {
      available.add(Builtin.COUNT_INDEX);
    }
    if (resource.forEach().isPresent()) {
      available.addAll(List.of(Builtin.EACH_KEY, Builtin.EACH_VALUE));
    }
    add(itself, checked(References.expressionsOf(resource.body()), available));

    available.add(Builtin.SELF);
    List<Body> steps = new ArrayList<>();
    resource.connection().ifPresent(connection -> steps.add(connection.body()));
    for (ProvisionerConfig provisioner : resource.provisioners()) {
      steps.add(provisioner.body());
      provisioner.connection().ifPresent(connection -> steps.add(connection.body()));
    }
    for (Body body : steps) {
      // Steps run once their resource exists, so they may refer to it.
      add(
          itself,
          checked(References.expressionsOf(body), available).stream()
              .filter(reference -> !reference.referent().equals(itself))
              .toList());
    }
  }

  private void add(Referent from, List<Reference> references) {
    Map<Node, SourceRange> targets =
        edges.computeIfAbsent(new Node(module.path(), from), node -> new LinkedHashMap<>());
    references.stream()
        .filter(reference -> !(reference.referent() instanceof Builtin))
        .forEach(
            reference ->
                targets.putIfAbsent(
                    new Node(module.path(), reference.referent()), reference.range()));
  }

  /** The sound references in the expressions; the others are reported. */
  private List<Reference> checked(List<Expression> expressions, Set<Builtin> available) {
    List<Reference> sound = new ArrayList<>();
    for (Reference reference : References.in(expressions, diagnostics)) {
      diagnostics.collect(
          () -> {
            Declarations.require(module, reference);
            if (reference.referent() instanceof Builtin builtin
                && isPerInstance(builtin)
                && !available.contains(builtin)) {
              throw outOfPlace(builtin, reference.range());
            }
            sound.add(reference);
          });
    }
    return sound;
  }

  private static boolean isPerInstance(Builtin builtin) {
    return switch (builtin) {
      case COUNT_INDEX, EACH_KEY, EACH_VALUE, SELF -> true;
      case PATH_MODULE, PATH_ROOT, PATH_CWD, TERRAFORM_WORKSPACE -> false;
    };
  }

  static DiagnosticsException outOfPlace(Builtin builtin, SourceRange range) {
    String place =
        builtin == Builtin.SELF
            ? "provisioner and connection blocks"
            : "the other arguments of a block that has "
                + (builtin == Builtin.COUNT_INDEX ? "count" : "for_each");
    return DiagnosticsException.error(
        "reference-out-of-place",
        "Reference out of place",
        "%s has a value only in %s.".formatted(builtin, place),
        range);
  }
}
