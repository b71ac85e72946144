package dev.sutler.language.scope;

import dev.sutler.language.address.ModulePath;
import dev.sutler.language.block.ChangeRules;
import dev.sutler.language.block.ImportBlock;
import dev.sutler.language.block.OutputConfig;
import dev.sutler.language.block.ProviderConfig;
import dev.sutler.language.block.ProvisionerConfig;
import dev.sutler.language.block.Repeatable;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.body.BodyExpressions;
import dev.sutler.language.body.Condition;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.ModuleCall;
import dev.sutler.language.config.ModuleConfig;
import dev.sutler.language.config.ProviderWiring;
import dev.sutler.language.diagnostic.Diagnostic;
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
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Checks every reference in a module, and notes what each declaration depends on. */
record ModuleEdges(
    Configuration configuration,
    ModuleConfig module,
    Map<Node, Map<Node, SourceRange>> edges,
    ReferencedKeys keys,
    Diagnostics diagnostics) {

  /**
   * For each declaration, those it refers to, with the place of the first such reference. The
   * instances that it names are added to {@code keys}.
   */
  static Map<Node, Map<Node, SourceRange>> of(
      Configuration configuration, ReferencedKeys keys, Diagnostics diagnostics) {
    Map<Node, Map<Node, SourceRange>> edges = new LinkedHashMap<>();
    new ProviderWiring(configuration).check(diagnostics);
    configuration
        .modules()
        .forEach(
            module -> new ModuleEdges(configuration, module, edges, keys, diagnostics).addAll());
    return edges;
  }

  private void addAll() {
    module.variables().values().forEach(this::addVariable);
    module
        .locals()
        .forEach(
            (name, local) ->
                add(new Referent.Local(name), checked(List.of(local.expression()), Set.of())));
    module.providers().blocks().forEach(block -> diagnostics.collect(() -> addProvider(block)));
    module.resources().values().forEach(this::addResource);
    module.transitions().imports().forEach(this::addImport);
    module.calls().values().forEach(this::addCall);
    module.outputs().values().forEach(this::addOutput);
    module
        .checks()
        .forEach(
            (name, check) ->
                add(new Referent.Check(name), conditions(check.assertions(), Set.of())));
  }

  private void addVariable(VariableConfig variable) {
    Referent itself = new Referent.Variable(variable.name());
    add(itself, List.of());
    for (Condition rule : variable.validations()) {
      Referent validation = new Referent.Validation(variable.name());
      List<Reference> references = checked(List.of(rule.condition()), Set.of());
      if (references.stream().noneMatch(reference -> reference.referent().equals(itself))) {
        diagnostics.error(
            "invalid-validation",
            "Validation of nothing",
            "The condition must refer to %s.".formatted(itself),
            rule.condition().range());
      }
      add(validation, references);
      add(validation, checked(List.of(rule.errorMessage()), Set.of()));
    }
  }

  /** A resource is planned after all that says which objects to import into it. */
  private void addImport(ImportBlock block) {
    if (configuration.resource(block.block()).isEmpty()) {
      diagnostics.error(
          "import-undeclared",
          "Import into an undeclared resource",
          "The configuration has no %s. Write its resource block first.".formatted(block.block()),
          block.to().range());
      return;
    }
    Node resource = Node.of(block.block());
    Set<Builtin> available =
        block.forEach().isPresent() ? Set.of(Builtin.EACH_KEY, Builtin.EACH_VALUE) : Set.of();
    link(resource, checked(block.forEach().stream().toList(), Set.of()));
    link(resource, checked(block.to().keys(), available));
    link(resource, checked(List.of(block.key()), available));
  }

  private void addProvider(ProviderConfig block) {
    add(
        new Referent.Provider(module.providers().sourceOf(block.name()), block.name().alias()),
        checked(BodyExpressions.of(block.body()), Set.of()));
  }

  private void addOutput(OutputConfig output) {
    Referent itself = new Referent.Output(output.name());
    add(itself, checked(List.of(output.value()), Set.of()));
    add(itself, checked(output.dependsOn(), Set.of()));
    add(itself, conditions(output.preconditions(), Set.of()));
  }

  /** Each input and output is a node of its own, so that two modules may feed each other. */
  private void addCall(ModuleCall call) {
    String name = call.path().name();
    Referent instances = new Referent.Instances(name);
    add(instances, checked(call.repetition().stream().toList(), Set.of()));
    add(instances, checked(call.dependsOn(), Set.of()));

    ModuleConfig called = configuration.module(call.path()).orElseThrow();
    call.inputs()
        .forEach(
            (variable, input) -> {
              link(
                  new Node(call.path(), new Referent.Variable(variable)),
                  checked(List.of(input.expression()), availableIn(call)));
              Objects.requireNonNull(called.variables().get(variable))
                  .warningIfSet(input.nameRange())
                  .ifPresent(this::warnOfDeprecation);
            });

    Map<Node, SourceRange> whole = targetsOf(new Node(module.path(), new Referent.Call(name)));
    whole.put(new Node(module.path(), instances), call.range());
    Stream.<Stream<Referent>>of(
            called.outputs().keySet().stream().map(Referent.Output::new),
            called.resources().keySet().stream().map(block -> Node.of(block).referent()),
            called.calls().keySet().stream().map(Referent.Call::new))
        .flatMap(parts -> parts)
        .forEach(part -> whole.put(new Node(call.path(), part), call.range()));
  }

  private static Set<Builtin> availableIn(Repeatable block) {
    if (block.count().isPresent()) {
      return Set.of(Builtin.COUNT_INDEX);
    }
    return block.forEach().isPresent() ? Set.of(Builtin.EACH_KEY, Builtin.EACH_VALUE) : Set.of();
  }

  private void addResource(ResourceConfig resource) {
    Referent itself = Node.of(resource.address()).referent();
    add(itself, checked(resource.repetition().stream().toList(), Set.of()));
    add(itself, checked(resource.dependsOn(), Set.of()));
    resource
        .lifecycle()
        .rollout()
        .ifPresent(rollout -> add(itself, checked(rollout.expressions(), Set.of())));
    ProviderWiring wiring = new ProviderWiring(configuration);
    diagnostics
        .attempt(() -> wiring.resolve(module.path(), resource.provider()))
        .filter(provider -> wiring.block(provider).isPresent())
        .ifPresent(
            provider ->
                targetsOf(Node.of(resource.address()))
                    .put(Node.of(provider), resource.provider().range()));

    Set<Builtin> available = new HashSet<>(availableIn(resource));
    add(itself, checked(BodyExpressions.of(resource.body()), available));
    add(itself, conditions(resource.lifecycle().preconditions(), available));
    for (ChangeRules.Trigger trigger : resource.lifecycle().changeRules().triggers()) {
      add(itself, checked(List.of(trigger.written()), available));
    }

    available.add(Builtin.SELF);
    add(itself, conditions(resource.lifecycle().postconditions(), available));
    List<Body> steps = new ArrayList<>();
    resource.connection().ifPresent(connection -> steps.add(connection.body()));
    for (ProvisionerConfig provisioner : resource.provisioners()) {
      steps.add(provisioner.body());
      provisioner.connection().ifPresent(connection -> steps.add(connection.body()));
    }
    for (Body body : steps) {
      // Steps run once their resource exists, so they may refer to it.
      for (Reference reference : checked(BodyExpressions.of(body), available)) {
        if (reference.referent().equals(itself)) {
          keys.add(Node.of(resource.address()), reference, Node.of(resource.address()));
        } else {
          add(itself, List.of(reference));
        }
      }
    }
  }

  private void add(Referent from, List<Reference> references) {
    link(new Node(module.path(), from), references);
  }

  private void link(Node from, List<Reference> references) {
    Map<Node, SourceRange> targets = targetsOf(from);
    references.forEach(
        reference ->
            diagnostics.collect(() -> Declarations.requireVisible(module, from, reference)));
    references.stream()
        .filter(reference -> !(reference.referent() instanceof Builtin))
        .forEach(
            reference -> {
              Node target = nodeOf(reference);
              targets.putIfAbsent(target, reference.range());
              keys.add(from, reference, target);
            });
  }

  private Map<Node, SourceRange> targetsOf(Node node) {
    Map<Node, SourceRange> targets = edges.computeIfAbsent(node, first -> new LinkedHashMap<>());
    ModulePath path = node.module();
    if (!path.isRoot()) {
      targets.putIfAbsent(
          new Node(path.parent(), new Referent.Instances(path.name())),
          configuration.callOf(path).range());
    }
    return targets;
  }

  private Node nodeOf(Reference reference) {
    Referent referent = reference.referent();
    if (referent instanceof Referent.CallOutput output) {
      // Under for_each, the word after the call's name is a key.
      return configuration.callOf(module.path().child(output.call())).forEach().isPresent()
          ? new Node(module.path(), new Referent.Call(output.call()))
          : outputOf(output.call(), output.name(), reference);
    }
    if (referent instanceof Referent.Call call
        && !reference.rest().isEmpty()
        && configuration.callOf(module.path().child(call.name())).repetition().isPresent()) {
      return outputOf(call.name(), reference.rest().get(0), reference);
    }
    return new Node(module.path(), referent);
  }

  private Node outputOf(String call, String name, Reference reference) {
    ModulePath path = module.path().child(call);
    Objects.requireNonNull(configuration.module(path).orElseThrow().outputs().get(name))
        .deprecation()
        .ifPresent(
            advice ->
                warnOfDeprecation(
                    Diagnostic.warning(
                        "deprecated",
                        "Output \"" + name + "\" is deprecated",
                        advice,
                        reference.range())));
    return new Node(path, new Referent.Output(name));
  }

  private void warnOfDeprecation(Diagnostic warning) {
    if (Stream.iterate(module.path(), path -> !path.isRoot(), ModulePath::parent)
        .map(configuration::callOf)
        .noneMatch(ModuleCall::ignoresNestedDeprecations)) {
      diagnostics.add(warning);
    }
  }

  private List<Reference> conditions(List<Condition> rules, Set<Builtin> available) {
    List<Reference> references = new ArrayList<>();
    for (Condition rule : rules) {
      if (new Diagnostics()
          .attempt(() -> References.in(rule.condition()))
          .filter(List::isEmpty)
          .isPresent()) {
        diagnostics.error(
            "invalid-condition",
            "Condition of nothing",
            "The condition refers to nothing, so it always comes out the same. Refer to what it is to check.",
            rule.condition().range());
      }
      references.addAll(checked(List.of(rule.condition(), rule.errorMessage()), available));
    }
    return references;
  }

  /** The sound references in the expressions; the others are reported. */
  private List<Reference> checked(List<Expression> expressions, Set<Builtin> available) {
    List<Reference> sound = new ArrayList<>();
    for (Reference reference : References.in(expressions, diagnostics)) {
      diagnostics.collect(
          () -> {
            Declarations.require(configuration, module, reference);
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
      case PATH_MODULE, PATH_ROOT, PATH_CWD, TERRAFORM_WORKSPACE, TERRAFORM_APPLYING -> false;
    };
  }

  static DiagnosticsException outOfPlace(Builtin builtin, SourceRange range) {
    String place =
        builtin == Builtin.SELF
            ? "provisioner, connection and postcondition blocks"
            : "the other arguments of a block that has "
                + (builtin == Builtin.COUNT_INDEX ? "count" : "for_each");
    return DiagnosticsException.error(
        "reference-out-of-place",
        "Reference out of place",
        "%s has a value only in %s.".formatted(builtin, place),
        range);
  }
}
