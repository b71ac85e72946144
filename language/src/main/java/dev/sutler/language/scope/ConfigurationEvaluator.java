package dev.sutler.language.scope;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.address.ProviderAddress;
import dev.sutler.language.block.CheckConfig;
import dev.sutler.language.block.OutputConfig;
import dev.sutler.language.block.ProviderRequirements;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.config.ModuleCall;
import dev.sutler.language.config.ModuleConfig;
import dev.sutler.language.config.VariableValues;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.eval.Functions;
import dev.sutler.language.eval.Scope;
import dev.sutler.language.function.FunctionContext;
import dev.sutler.language.function.FunctionTable;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a configuration's expressions. Thread-safe if its source of resource values is. Every
 * method throws {@link DiagnosticsException} for mistakes in the configuration.
 *
 * <p>A local value, and a module's input or output, is computed once, when first needed. So either
 * evaluate in the graph's order, or take a new evaluator from {@link #withResources} when resources
 * have changed.
 */
public final class ConfigurationEvaluator {
  private final DependencyGraph graph;
  private final VariableValues variables;
  private final FunctionContext context;
  private final Function<ModulePath, Functions> functions;
  private final ResourceValues resources;
  private final EvaluationCache cache;
  private final NamedValues named;

  private ConfigurationEvaluator(
      DependencyGraph graph,
      VariableValues variables,
      FunctionContext context,
      Function<ModulePath, Functions> functions,
      ResourceValues resources,
      EvaluationCache cache) {
    this.graph = graph;
    this.variables = variables;
    this.context = context;
    this.functions = functions;
    this.resources = resources;
    this.cache = cache;
    this.named = new NamedValues(graph, cache, isValidating(), this::evaluatorOf);
  }

  /** An evaluator whose variables have passed the validations that need no resource. */
  public static ConfigurationEvaluator of(
      DependencyGraph graph,
      VariableValues variables,
      FunctionContext context,
      ProviderFunctions providers,
      ResourceValues resources) {
    FunctionTable builtIn = FunctionTable.of(context);
    Map<ModulePath, Functions> functions = new ConcurrentHashMap<>();
    ConfigurationEvaluator early =
        new ConfigurationEvaluator(
            graph,
            variables,
            context,
            modulePath ->
                functions.computeIfAbsent(
                    modulePath,
                    path ->
                        builtIn.withProviders(
                            context,
                            new ModuleFunctions(
                                graph
                                    .configuration()
                                    .module(path)
                                    .map(module -> module.providers().required())
                                    .orElse(ProviderRequirements.NONE),
                                providers))),
            ResourceValues.UNKNOWN,
            new EvaluationCache(graph));
    Diagnostics diagnostics = new Diagnostics();
    graph.configuration().root().variables().values().stream()
        .filter(variable -> !variable.validations().isEmpty())
        .forEach(
            variable ->
                diagnostics.collect(
                    () ->
                        early.named.valueOf(
                            ModuleInstance.ROOT, new Referent.Validation(variable.name()))));
    diagnostics.throwIfErrors();
    return early.withResources(resources);
  }

  /** An evaluator over other resource values. It is cheap, and keeps the locals that need none. */
  public ConfigurationEvaluator withResources(ResourceValues others) {
    return new ConfigurationEvaluator(
        graph, variables, context, functions, others, cache.withoutResources());
  }

  /** For expressions that are no part of the configuration, and may refer to all in a module. */
  public Evaluator in(ModuleInstance module) {
    return evaluatorOf(module, null);
  }

  /**
   * What names stand for in a resource's block. Its module may be gone, and then none has a value.
   */
  public Scope scope(ModuleInstance module, BlockAddress resource) {
    return scopeOf(module, Node.of(resource));
  }

  /** For the arguments of a provider block, whose module has one instance. */
  public Evaluator in(ProviderAddress provider) {
    return evaluatorOf(provider.module().unkeyed(), Node.of(provider));
  }

  /** The functions that a module may call. */
  public Functions functionsOf(ModulePath module) {
    return functions.apply(module);
  }

  /** The instances of a module in the order of their keys, which must be known by now. */
  public List<ModuleInstance> instancesOf(ModulePath module) {
    return instancesOf(module, true);
  }

  /** A resource's instances in the order of their keys, which must be known by now. */
  public List<Repetition> expand(ModuleInstance module, ResourceConfig resource) {
    return expandIfKnown(module, resource)
        .orElseThrow(() -> Expansion.notKnown(resource, resource.address().toString()));
  }

  /** A resource's instances in every instance of its module, which must be known by now. */
  public Map<ModuleInstance, List<Repetition>> expand(ResourceConfig resource) {
    Map<ModuleInstance, List<Repetition>> all = new LinkedHashMap<>();
    int total = 0;
    for (ModuleInstance module : instancesOf(resource.address().module())) {
      List<Repetition> instances = expand(module, resource);
      total += instances.size();
      Expansion.requireFew(total, resource.range());
      all.put(module, instances);
    }
    return all;
  }

  /** A resource's instances, or nothing if count or the keys of for_each are unknown. */
  public Optional<List<Repetition>> expandIfKnown(ModuleInstance module, ResourceConfig resource) {
    return Expansion.of(resource, evaluatorOf(module, Node.of(resource.address())));
  }

  /** An output of the root module, marked if it is sensitive. Only such a one may hold a secret. */
  public Value output(OutputConfig output) {
    return Boundary.published(
        output, named.valueOf(ModuleInstance.ROOT, new Referent.Output(output.name())));
  }

  /** The root module's outputs by name. Null ones are among them. */
  public SortedMap<String, Value> outputs() {
    Diagnostics diagnostics = new Diagnostics();
    SortedMap<String, Value> values = new TreeMap<>(Text.ORDER);
    graph
        .configuration()
        .root()
        .outputs()
        .forEach((name, output) -> diagnostics.collect(() -> values.put(name, output(output))));
    diagnostics.throwIfErrors();
    return values;
  }

  /**
   * Requires that no validation among {@link DependencyGraph#validationsBefore} fails for an
   * instance of a module.
   */
  public void requireValid(ModuleInstance module, List<Node> validations) {
    Diagnostics diagnostics = new Diagnostics();
    validations.forEach(
        node ->
            diagnostics.collect(
                () ->
                    named.valueOf(module.ancestor(node.module().names().size()), node.referent())));
    diagnostics.throwIfErrors();
  }

  /**
   * Evaluates what nothing else may have: unused locals, inputs and modules' outputs, validations,
   * and checks, which warn. Call it once all resources have values.
   */
  public void checkTheRest(Diagnostics diagnostics) {
    Map<ModulePath, List<ModuleInstance>> instances = new HashMap<>();
    for (Node node : graph.order()) {
      List<ModuleInstance> modules =
          instances.computeIfAbsent(
              node.module(),
              path -> diagnostics.attempt(() -> instancesOf(path, false)).orElse(List.of()));
      // One instance's mistake is most often that of all, and is told once.
      diagnostics.collect(() -> modules.forEach(module -> check(module, node, diagnostics)));
    }
  }

  private void check(ModuleInstance module, Node node, Diagnostics diagnostics) {
    Referent referent = node.referent();
    if (referent instanceof Referent.Check name) {
      CheckConfig check =
          Objects.requireNonNull(
              graph.configuration().module(node.module()).orElseThrow().checks().get(name.name()));
      Evaluator evaluator = evaluatorOf(module, node);
      if (isValidating()) {
        Conditions.validate(check.assertions(), evaluator, diagnostics);
      } else {
        Conditions.warn(check, evaluator, module, diagnostics);
      }
    } else if (referent instanceof Referent.Instances call) {
      named.instances(module, call.call());
    } else if (referent instanceof Referent.Local
        || referent instanceof Referent.Validation
        || (referent instanceof Referent.Variable && !module.isRoot())
        || (referent instanceof Referent.Output && (!module.isRoot() || isValidating()))) {
      named.valueOf(module, referent);
    }
  }

  private List<ModuleInstance> instancesOf(ModulePath path, boolean mustBeKnown) {
    if (path.isRoot() || isValidating()) {
      return List.of(path.unkeyed());
    }
    ModuleCall call = graph.configuration().callOf(path);
    List<ModuleInstance> all = new ArrayList<>();
    for (ModuleInstance caller : instancesOf(path.parent(), mustBeKnown)) {
      NamedValues.Instances instances = named.instances(caller, path.name());
      if (mustBeKnown && !instances.known()) {
        throw Expansion.notKnown(call, path.toString());
      }
      instances.byKey().keySet().forEach(key -> all.add(caller.child(path.name(), key)));
      Expansion.requireFew(all.size(), call.range());
    }
    return all;
  }

  private Evaluator evaluatorOf(ModuleInstance module, @Nullable Node asker) {
    return new Evaluator(scopeOf(module, asker), functionsOf(module.path()));
  }

  private Scope scopeOf(ModuleInstance module, @Nullable Node asker) {
    return written -> {
      Reference reference = Reference.parse(written);
      return new Scope.Resolved(
          valueOf(module, reference, asker), written.attributes().size() - reference.rest().size());
    };
  }

  private Value valueOf(ModuleInstance module, Reference reference, @Nullable Node asker) {
    ModuleConfig config =
        graph
            .configuration()
            .module(module.path())
            .orElseThrow(
                () ->
                    DiagnosticsException.error(
                        "undeclared-module",
                        "Module is gone",
                        "%s is no longer in the configuration, so %s has no value."
                            .formatted(module, reference.referent()),
                        reference.range()));
    Declarations.require(graph.configuration(), config, reference);
    Referent referent = reference.referent();
    if (referent instanceof Referent.Variable variable && module.isRoot()) {
      return Objects.requireNonNull(variables.values().get(variable.name()));
    }
    if (referent instanceof Referent.Resource resource) {
      return resources.valueOf(
          module, Objects.requireNonNull(config.resources().get(resource.in(config.path()))));
    }
    if (referent instanceof Referent.Call call) {
      return named.call(
          module, call.name(), outputsSeenBy(asker, config.path().child(call.name())));
    }
    if (referent instanceof Referent.CallOutput output) {
      return callOutput(module, output, reference.range());
    }
    return referent instanceof Referent.Builtin builtin
        ? valueOf(builtin, config, reference.range())
        : named.valueOf(module, referent);
  }

  private Value valueOf(Referent.Builtin builtin, ModuleConfig config, SourceRange range) {
    return switch (builtin) {
      case PATH_MODULE -> Value.of(config.directory());
      case PATH_ROOT -> Value.of(graph.configuration().root().directory());
      case PATH_CWD -> Value.of(context.callerFolder().toString());
      case TERRAFORM_WORKSPACE -> Value.of(context.workspace());
      case TERRAFORM_APPLYING ->
          Value.of(context.phase() == FunctionContext.Phase.APPLY).withMark(Mark.EPHEMERAL);
      case COUNT_INDEX, EACH_KEY, EACH_VALUE, SELF -> throw ModuleEdges.outOfPlace(builtin, range);
    };
  }

  /**
   * Who only writes {@code module.a[0].x} must not wait for the other outputs, which may wait for
   * it.
   */
  private List<String> outputsSeenBy(@Nullable Node asker, ModulePath called) {
    Set<Node> needs = asker == null ? Set.of() : graph.dependenciesOf(asker);
    List<String> all = named.outputsOf(called);
    List<String> some =
        all.stream()
            .filter(name -> needs.contains(new Node(called, new Referent.Output(name))))
            .toList();
    return some.isEmpty()
            || needs.contains(new Node(called.parent(), new Referent.Call(called.name())))
        ? all
        : some;
  }

  private Value callOutput(ModuleInstance module, Referent.CallOutput output, SourceRange range) {
    ModulePath called = module.path().child(output.call());
    boolean byKey = graph.configuration().callOf(called).forEach().isPresent();
    Value call =
        named.call(module, output.call(), byKey ? named.outputsOf(called) : List.of(output.name()));
    return call.isKnown()
        ? call.attribute(output.name())
            .orElseThrow(
                () ->
                    DiagnosticsException.error(
                        "missing-instance-key",
                        "Instance not chosen",
                        "module.%1$s has for_each, and no key \"%2$s\". For an output, write module.%1$s[KEY].%2$s."
                            .formatted(output.call(), output.name()),
                        range))
        : call;
  }

  private boolean isValidating() {
    return context.phase() == FunctionContext.Phase.VALIDATE;
  }
}
