package dev.sutler.language.scope;

import static java.util.Objects.requireNonNull;

import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.block.OutputConfig;
import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.ModuleCall;
import dev.sutler.language.config.ModuleConfig;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/**
 * The values of locals, inputs, outputs and module calls, in every instance of every module.
 * Thread-safe.
 *
 * <p>While validating, each module has one instance with no key, which stands for any.
 */
final class NamedValues implements EvaluationCache.Computation {
  /**
   * The instances of one call, in the order of their keys. With none known, there are none here.
   */
  record Instances(boolean known, Map<InstanceKey, Repetition> byKey) {}

  private final DependencyGraph graph;
  private final Configuration configuration;
  private final EvaluationCache cache;
  private final boolean validating;
  private final BiFunction<ModuleInstance, Node, Evaluator> evaluators;

  /** {@code evaluators} gives the one for a node's expressions in an instance of a module. */
  NamedValues(
      DependencyGraph graph,
      EvaluationCache cache,
      boolean validating,
      BiFunction<ModuleInstance, Node, Evaluator> evaluators) {
    this.graph = graph;
    this.configuration = graph.configuration();
    this.cache = cache;
    this.validating = validating;
    this.evaluators = evaluators;
  }

  /**
   * A local, an output, a called module's variable, or true for a validation that has not failed.
   */
  Value valueOf(ModuleInstance module, Referent referent) {
    return cache.get(new EvaluationCache.Key(module, referent), Value.class, this);
  }

  /** A call as expressions see it, with only these outputs in each instance. */
  Value call(ModuleInstance caller, String name, List<String> outputs) {
    return cache.get(
        new EvaluationCache.Key(caller, new Referent.Call(name), outputs), Value.class, this);
  }

  Instances instances(ModuleInstance caller, String call) {
    return cache.get(
        new EvaluationCache.Key(caller, new Referent.Instances(call)), Instances.class, this);
  }

  List<String> outputsOf(ModulePath module) {
    return List.copyOf(configuration.module(module).orElseThrow().outputs().keySet());
  }

  @Override
  public List<EvaluationCache.Key> needs(EvaluationCache.Key key) {
    if (!(key.referent() instanceof Referent.Call call)) {
      return graph.dependenciesOf(key.node()).stream()
          .flatMap(node -> keyOf(node, key.module()).stream())
          .toList();
    }
    EvaluationCache.Key expansion =
        new EvaluationCache.Key(key.module(), new Referent.Instances(call.name()));
    if (!cache.has(expansion)) {
      return List.of(expansion);
    }
    return new Diagnostics()
        .attempt(() -> instances(key.module(), call.name())).stream()
            .flatMap(instances -> instances.byKey().keySet().stream())
            .map(instance -> key.module().child(call.name(), instance))
            .flatMap(
                module ->
                    key.outputs().stream()
                        .map(
                            output -> new EvaluationCache.Key(module, new Referent.Output(output))))
            .toList();
  }

  /** What a dependency is from inside an instance, unless its value comes from elsewhere. */
  private Optional<EvaluationCache.Key> keyOf(Node node, ModuleInstance from) {
    Referent referent = node.referent();
    int depth = node.module().names().size();
    if (referent instanceof Referent.Resource
        || (depth == 0 && referent instanceof Referent.Variable)) {
      return Optional.empty();
    }
    if (referent instanceof Referent.Output output) {
      return Optional.of(
          new EvaluationCache.Key(
              from.ancestor(depth - 1),
              new Referent.Call(node.module().name()),
              List.of(output.name())));
    }
    List<String> outputs =
        referent instanceof Referent.Call call
            ? outputsOf(node.module().child(call.name()))
            : List.of();
    return Optional.of(new EvaluationCache.Key(from.ancestor(depth), referent, outputs));
  }

  @Override
  public Object compute(EvaluationCache.Key key) {
    ModuleInstance module = key.module();
    ModuleConfig config = configuration.module(module.path()).orElseThrow();
    Referent referent = key.referent();
    if (referent instanceof Referent.Variable variable) {
      return input(key, requireNonNull(config.variables().get(variable.name())));
    }
    if (referent instanceof Referent.Call call) {
      return gather(module, requireNonNull(config.calls().get(call.name())), key.outputs());
    }
    Evaluator evaluator = evaluators.apply(module, key.node());
    if (referent instanceof Referent.Instances instances) {
      return expand(requireNonNull(config.calls().get(instances.call())), evaluator);
    }
    if (referent instanceof Referent.Output output) {
      return output(module, requireNonNull(config.outputs().get(output.name())), evaluator);
    }
    if (referent instanceof Referent.Validation validation) {
      Conditions.requireValid(
          requireNonNull(config.variables().get(validation.variable())), evaluator, module);
      return Value.of(true);
    }
    return evaluator.evaluate(
        requireNonNull(config.locals().get(((Referent.Local) referent).name())).expression());
  }

  private Value input(EvaluationCache.Key key, VariableConfig variable) {
    ModuleInstance module = key.module();
    Evaluator caller =
        evaluators
            .apply(module.parent(), key.node())
            .with(validating ? Repetition.unknownNames() : repetitionOf(module).names());
    Value value = Boundary.input(module, configuration.callOf(module.path()), variable, caller);
    // The module must be sound for any input, and may have no instance that is given this one.
    return validating ? variable.unknown() : value;
  }

  /** {@code each.value} is unknown for a key that the call no longer has. */
  private Repetition repetitionOf(ModuleInstance module) {
    InstanceKey key = module.call().key();
    return instances(module.parent(), module.call().name())
        .byKey()
        .getOrDefault(key, new Repetition(key, Value.unknown()));
  }

  private Value output(ModuleInstance module, OutputConfig output, Evaluator evaluator) {
    if (validating) {
      Diagnostics diagnostics = new Diagnostics();
      Conditions.validate(output.preconditions(), evaluator, diagnostics);
      diagnostics.throwIfErrors();
    } else {
      Conditions.require(
          output.preconditions(),
          evaluator,
          "Output \"%s\"%s fails its precondition".formatted(output.name(), Conditions.of(module)));
    }
    return Boundary.output(module, output, evaluator);
  }

  private Instances expand(ModuleCall call, Evaluator evaluator) {
    Optional<List<Repetition>> found =
        Expansion.of(call, evaluator).filter(any -> !validating || call.repetition().isEmpty());
    Map<InstanceKey, Repetition> byKey = new LinkedHashMap<>();
    found.ifPresent(all -> all.forEach(one -> byKey.put(one.key(), one)));
    return new Instances(found.isPresent(), byKey);
  }

  private Value gather(ModuleInstance caller, ModuleCall call, List<String> outputs) {
    Instances instances = instances(caller, call.path().name());
    if (!instances.known()) {
      return Value.unknown();
    }
    try {
      Map<InstanceKey, Value> objects = new HashMap<>();
      for (InstanceKey key : instances.byKey().keySet()) {
        ModuleInstance module = caller.child(call.path().name(), key);
        objects.put(
            key,
            Value.object(
                outputs.stream()
                    .collect(
                        Collectors.toMap(
                            name -> name, name -> valueOf(module, new Referent.Output(name))))));
      }
      return ResourceValues.gather(call, objects);
    } catch (Limits.Exceeded e) {
      throw DiagnosticsException.error(
          Evaluator.TOO_LARGE,
          "Value too large",
          "With the outputs of %s, %s.".formatted(call.path(), e.getMessage()),
          call.range());
    }
  }
}
