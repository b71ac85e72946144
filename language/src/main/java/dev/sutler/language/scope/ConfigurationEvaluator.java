package dev.sutler.language.scope;

import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.config.ModuleConfig;
import dev.sutler.language.config.OutputConfig;
import dev.sutler.language.config.ResourceConfig;
import dev.sutler.language.config.VariableValues;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.eval.Functions;
import dev.sutler.language.eval.Scope;
import dev.sutler.language.function.FunctionContext;
import dev.sutler.language.function.FunctionTable;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Evaluates a configuration's expressions. Thread-safe if its source of resource values is. Every
 * method throws {@link DiagnosticsException} for mistakes in the configuration.
 *
 * <p>A local value is computed once, when first needed. So either evaluate in the graph's order, or
 * take a new evaluator from {@link #withResources} when resources have changed.
 */
public final class ConfigurationEvaluator {
  private final DependencyGraph graph;
  private final VariableValues variables;
  private final FunctionContext context;
  private final Functions functions;
  private final ResourceValues resources;
  private final LocalValues locals;

  private ConfigurationEvaluator(
      DependencyGraph graph,
      VariableValues variables,
      FunctionContext context,
      Functions functions,
      ResourceValues resources,
      LocalValues locals) {
    this.graph = graph;
    this.variables = variables;
    this.context = context;
    this.functions = functions;
    this.resources = resources;
    this.locals = locals;
  }

  /** An evaluator whose variables have passed the validations that need no resource. */
  public static ConfigurationEvaluator of(
      DependencyGraph graph,
      VariableValues variables,
      FunctionContext context,
      ResourceValues resources) {
    ConfigurationEvaluator early =
        new ConfigurationEvaluator(
            graph,
            variables,
            context,
            FunctionTable.of(context),
            ResourceValues.UNKNOWN,
            new LocalValues(graph));
    Diagnostics diagnostics = new Diagnostics();
    early.checkVariables(diagnostics);
    diagnostics.throwIfErrors();
    return early.withResources(resources);
  }

  /** An evaluator over other resource values. It is cheap, and keeps the locals that need none. */
  public ConfigurationEvaluator withResources(ResourceValues others) {
    return new ConfigurationEvaluator(
        graph, variables, context, functions, others, locals.withoutResources());
  }

  /** For expressions outside any instance. */
  public Evaluator in(ModuleInstance module) {
    return new Evaluator(written -> resolve(module, written), functions);
  }

  /** For an instance's arguments, with {@code count} or {@code each}. */
  public Evaluator in(ModuleInstance module, Repetition instance) {
    return in(module).with(instance.names());
  }

  /** For an instance's provisioners and connections, with {@code self} too. */
  public Evaluator in(ModuleInstance module, Repetition instance, Value self) {
    return in(module, instance).with(Map.of("self", self));
  }

  /** For checking a block whatever its instances: {@code count} and {@code each} hold unknowns. */
  public Evaluator inAnyInstance(ModuleInstance module) {
    return in(module).with(Repetition.unknownNames());
  }

  /** A resource's instances in the order of their keys, which must be known by now. */
  public List<Repetition> expand(ModuleInstance module, ResourceConfig resource) {
    return expandIfKnown(module, resource)
        .orElseThrow(
            () ->
                DiagnosticsException.error(
                    "unknown-instances",
                    "Instances not known yet",
                    "%s depends on a value that is known only after apply, so the instances of %s cannot be planned. Derive it from values in the configuration, or first apply what it depends on."
                        .formatted(
                            resource.count().isPresent() ? "count" : "for_each",
                            resource.address()),
                    resource.count().or(resource::forEach).orElseThrow().range()));
  }

  /** A resource's instances, or nothing if count or the keys of for_each are unknown. */
  public Optional<List<Repetition>> expandIfKnown(ModuleInstance module, ResourceConfig resource) {
    Expression repeat = resource.count().or(resource::forEach).orElse(null);
    if (repeat == null) {
      return Optional.of(List.of(Repetition.of(InstanceKey.NONE)));
    }
    Value value = in(module).evaluate(repeat);
    return resource.count().isPresent()
        ? Expansion.byCount(value, repeat.range())
        : Expansion.byForEach(value, repeat.range());
  }

  /**
   * An output's value, marked if the output is sensitive. At the root, only such a one may hold a
   * secret.
   */
  public Value output(ModuleInstance module, OutputConfig output) {
    Value value = in(module).evaluate(output.value());
    if (module.isRoot() && !output.sensitive() && value.contains(Mark.SENSITIVE)) {
      throw DiagnosticsException.error(
          "sensitive-output",
          "Output would show a sensitive value",
          "Add sensitive = true to output \"%s\", or wrap the value in nonsensitive() if it may be shown."
              .formatted(output.name()),
          output.range());
    }
    return output.sensitive() ? value.withMark(Mark.SENSITIVE) : value;
  }

  /** The root module's outputs by name. Null ones are among them. */
  public SortedMap<String, Value> outputs() {
    Diagnostics diagnostics = new Diagnostics();
    SortedMap<String, Value> values = new TreeMap<>(Text.ORDER);
    graph
        .configuration()
        .root()
        .outputs()
        .forEach(
            (name, output) ->
                diagnostics.collect(() -> values.put(name, output(ModuleInstance.ROOT, output))));
    diagnostics.throwIfErrors();
    return values;
  }

  /**
   * Evaluates what nothing else may: unused locals, and validations that refer to resources. Call
   * it once all resources have values.
   */
  public void checkLocalsAndVariables() {
    Diagnostics diagnostics = new Diagnostics();
    graph
        .configuration()
        .root()
        .locals()
        .keySet()
        .forEach(
            name ->
                diagnostics.collect(() -> local(ModuleInstance.ROOT, new Referent.Local(name))));
    checkVariables(diagnostics);
    diagnostics.throwIfErrors();
  }

  /**
   * The whole value of what a reference names, which is not {@code count}, {@code each} or {@code
   * self}.
   */
  public Value valueOf(ModuleInstance module, Reference reference) {
    ModuleConfig config = configOf(module);
    Declarations.require(config, reference);
    Referent referent = reference.referent();
    if (referent instanceof Referent.Variable variable) {
      return Objects.requireNonNull(variables.values().get(variable.name()));
    }
    if (referent instanceof Referent.Local local) {
      return local(module, local);
    }
    if (referent instanceof Referent.Resource resource) {
      return resources.valueOf(
          module, Objects.requireNonNull(config.resources().get(resource.in(config.path()))));
    }
    Referent.Builtin builtin = (Referent.Builtin) referent;
    return switch (builtin) {
      case PATH_MODULE -> Value.of(config.directory());
      case PATH_ROOT -> Value.of(graph.configuration().root().directory());
      case PATH_CWD -> Value.of(context.workingFolder().toString());
      case TERRAFORM_WORKSPACE -> Value.of("default");
      case COUNT_INDEX, EACH_KEY, EACH_VALUE, SELF ->
          throw ModuleEdges.outOfPlace(builtin, reference.range());
    };
  }

  private Scope.Resolved resolve(ModuleInstance module, Scope.Reference written) {
    Reference reference = Reference.parse(written);
    return new Scope.Resolved(
        valueOf(module, reference), written.attributes().size() - reference.rest().size());
  }

  private Value local(ModuleInstance module, Referent.Local local) {
    return locals.get(
        module,
        local,
        missing ->
            in(module)
                .evaluate(
                    Objects.requireNonNull(configOf(module).locals().get(missing.name()))
                        .expression()));
  }

  private void checkVariables(Diagnostics diagnostics) {
    graph
        .configuration()
        .root()
        .variables()
        .values()
        .forEach(variable -> VariableRules.check(variable, in(ModuleInstance.ROOT), diagnostics));
  }

  private ModuleConfig configOf(ModuleInstance module) {
    return graph.configuration().module(module.path()).orElseThrow();
  }
}
