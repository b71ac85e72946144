package dev.sutler.terraform.planner;

import dev.sutler.language.config.Configuration;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.function.FunctionContext;
import dev.sutler.terraform.scope.MovedBlocks;
import dev.sutler.terraform.scope.ResourceBlock;
import dev.sutler.terraform.scope.RunInputs;
import dev.sutler.terraform.scope.RunScope;
import dev.sutler.terraform.scope.ValidatedConfiguration;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.Provisioning;
import dev.sutler.terraform.state.State;
import dev.sutler.terraform.state.StoredHooks;
import dev.sutler.terraform.step.DeclaredEndpoints;
import dev.sutler.terraform.step.DestroyHooks;
import dev.sutler.terraform.step.ResourceSteps;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Gives the instances of a state file, which has no hooks, those of a configuration. */
public final class PushedHooks {
  private PushedHooks() {}

  /** Whether any resource block has a destroy hook. Needs no provider. */
  public static boolean existIn(Configuration configuration) {
    return configuration.resources().stream()
        .anyMatch(resource -> !ResourceSteps.read(resource, new Diagnostics()).hooks().isEmpty());
  }

  /** Whether any resource block has a connection. Needs no provider. */
  public static boolean connectionsExistIn(Configuration configuration) {
    return configuration.resources().stream()
        .anyMatch(
            resource ->
                DeclaredEndpoints.existIn(
                    resource, ResourceSteps.read(resource, new Diagnostics())));
  }

  /**
   * The state with hooks, and with the endpoints that its instances' connections give.
   *
   * @param provisional whether the first run's values are to win over these inputs'
   * @throws DiagnosticsException if the configuration is not sound
   */
  public static State store(RunInputs inputs, State state, boolean provisional) {
    ValidatedConfiguration validated = ValidatedConfiguration.of(inputs);
    State moved = new MovedBlocks(validated).applyTo(state, new Diagnostics());
    RunScope scope = new RunScope(validated, FunctionContext.Phase.PLAN);
    moved.instances().forEach(scope::put);

    DestroyHooks hooks = new DestroyHooks();
    Map<String, StoredHooks> stored = new HashMap<>();
    Map<String, Provisioning> located = new HashMap<>();
    for (Instance instance : moved.instances()) {
      Optional<ResourceBlock> block =
          validated
              .block(instance.address().block())
              .filter(found -> found.fits(instance.address().key()));
      block.ifPresent(
          found -> located.put(instance.id(), found.located(instance, scope).provisioning()));
      block
          .map(ResourceBlock::steps)
          .filter(steps -> !steps.hooks().isEmpty())
          .map(steps -> hooks.store(steps, StoredHooks.NONE, scope.in(instance, steps.captures())))
          .ifPresent(
              found -> stored.put(instance.id(), provisional ? found.asProvisional() : found));
    }
    return new State(
        state.instances().stream()
            .map(one -> one.withHooks(stored.getOrDefault(one.id(), StoredHooks.NONE)))
            .map(one -> one.withProvisioning(located.getOrDefault(one.id(), one.provisioning())))
            .toList(),
        state.outputs());
  }

  /** The state, with each instance marked as one whose hooks nobody has seen. */
  public static State unread(State state) {
    return new State(
        state.instances().stream().map(one -> one.withHooks(StoredHooks.UNREAD)).toList(),
        state.outputs());
  }
}
