package dev.sutler.activities.plan;

import dev.sutler.activities.plan.provisioner.ResourceSteps;
import dev.sutler.activities.plan.provisioner.StepScope;
import dev.sutler.activities.provider.Provider;
import dev.sutler.activities.provider.ResourceType;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.ResourceObject;
import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.config.Condition;
import dev.sutler.language.config.ResourceConfig;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.scope.Conditions;
import dev.sutler.language.scope.Ephemerals;
import dev.sutler.language.scope.Node;
import dev.sutler.language.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A resource block with its type and its steps.
 *
 * @param dependencies the blocks that it refers to, with no other block in between
 * @param validations those of the variables that go into it
 */
public record ResourceBlock(
    ResourceConfig config,
    ResourceType type,
    ResourceSteps steps,
    List<BlockAddress> dependencies,
    List<Node> validations) {

  public BlockAddress address() {
    return config.address();
  }

  /**
   * The block's arguments, with their marks.
   *
   * @throws DiagnosticsException if the schema or the provider finds fault with them
   */
  public Value configuration(StepScope scope) {
    Value configuration = type.schema().block().decode(config.body(), scope::evaluate);
    Ephemerals.requireNone(
        configuration, "the arguments of " + address() + " are stored", config.range());
    Diagnostics diagnostics = new Diagnostics();
    diagnostics.addAll(
        type.provider().validate(type.name(), configuration.deepUnmarked()).stream()
            .map(problem -> problem.at(config.range()))
            .toList());
    diagnostics.throwIfErrors();
    return configuration;
  }

  /**
   * Requires that the variables which go into an instance are valid, and that no precondition is
   * false.
   *
   * @return whether all preconditions are known
   */
  public boolean requirePreconditions(InstanceAddress address, RunScope scope) {
    scope.evaluator().requireValid(address.module(), validations);
    List<Condition> rules = config.lifecycle().preconditions();
    return rules.isEmpty()
        || Conditions.require(
            rules, scope.in(address).evaluator(), address + " fails its precondition");
  }

  /** Requires that no postcondition is false, and tells whether all are known. */
  public boolean requirePostconditions(InstanceAddress address, StepScope withSelf) {
    return Conditions.require(
        config.lifecycle().postconditions(),
        withSelf.evaluator(),
        address + " fails its postcondition");
  }

  /** Asks the provider what the object would be. Without {@code prior}, it is a new one. */
  public Provider.Planned plan(@Nullable ResourceObject prior, Value configuration) {
    Value before = prior == null ? Value.ofNull() : prior.attributes().deepUnmarked();
    Value bare = configuration.deepUnmarked();
    Provider.Snapshot snapshot =
        new Provider.Snapshot(before, prior == null ? "" : prior.privateData());
    return type.provider()
        .plan(
            new Provider.PlanRequest(
                type.name(), snapshot, type.schema().propose(before, bare), bare))
        .orThrow();
  }

  /** The instance with the dependencies and the order of replacement that this block has. */
  public Instance ordered(Instance instance) {
    return instance.withOrdering(dependencies, config.lifecycle().createBeforeDestroy());
  }

  /** Whether the key is of the kind that this block's count or for_each, if any, makes. */
  boolean fits(InstanceKey key) {
    if (config.count().isPresent()) {
      return key instanceof InstanceKey.Index;
    }
    return config.forEach().isPresent()
        ? key instanceof InstanceKey.Name
        : key.equals(InstanceKey.NONE);
  }
}
