package dev.sutler.terraform.step;

import dev.sutler.base.step.HostConnection;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Expression;
import dev.sutler.terraform.state.HostEndpoint;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.Provisioning;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Reads from a {@code connection} block where an instance is that no step has reached, such as one
 * that Terraform made. No credential is evaluated.
 */
public final class DeclaredEndpoints {

  private static final List<StepParameter<?>> PARAMETERS =
      List.of(
          ConnectionParameters.TYPE,
          ConnectionParameters.HTTPS,
          ConnectionParameters.HOST,
          ConnectionParameters.PORT,
          ConnectionParameters.USER);

  private DeclaredEndpoints() {}

  /** Whether the resource or one of its steps has a connection. */
  public static boolean existIn(ResourceConfig resource, ResourceSteps steps) {
    return connection(resource, steps).isPresent();
  }

  /** The instance with its connection's endpoint. It stays as it is if that cannot be told. */
  public static Instance addTo(
      Instance instance, ResourceConfig resource, ResourceSteps steps, Supplier<StepScope> scope) {
    Provisioning provisioning = instance.provisioning();
    if (wasReached(provisioning)) {
      return instance;
    }
    return connection(resource, steps)
        .flatMap(step -> new Diagnostics().attempt(() -> evaluate(step, scope.get())))
        .flatMap(endpoint -> endpoint)
        .map(endpoint -> instance.withProvisioning(provisioning.withEndpoint(endpoint)))
        .orElse(instance);
  }

  private static boolean wasReached(Provisioning provisioning) {
    return provisioning.endpoint() != null
        && provisioning.steps().stream()
            .anyMatch(step -> !step.provisioner().equals(new LocalExecProvisioner().name()));
  }

  /** That of the last remote step, as a run would leave it, or else the resource's or a hook's. */
  private static Optional<StepDefinition> connection(ResourceConfig resource, ResourceSteps steps) {
    return lastRemote(steps.creation())
        .or(() -> resource.connection().map(DeclaredEndpoints::asStep))
        .or(() -> lastRemote(steps.hooks()));
  }

  private static Optional<StepDefinition> lastRemote(List<StepDefinition> steps) {
    return steps.stream().filter(step -> step.type().isRemote()).reduce((first, next) -> next);
  }

  private static StepDefinition asStep(Block connection) {
    Map<String, Expression> arguments = new HashMap<>();
    for (StepParameter<?> parameter : PARAMETERS) {
      connection
          .body()
          .attribute(parameter.shortName())
          .map(Attribute::expression)
          .ifPresent(expression -> arguments.put(parameter.name(), expression));
    }
    return new StepDefinition(
        new RemoteExecProvisioner().name(),
        connection.header(),
        arguments,
        false,
        false,
        false,
        false);
  }

  /** A user that is secret or not known is left empty. Any other such part leaves no endpoint. */
  private static Optional<HostEndpoint> evaluate(StepDefinition step, StepScope scope) {
    StepArguments arguments = new StepArguments(step);
    boolean hidesUser = false;
    for (StepParameter<?> parameter : PARAMETERS) {
      Expression expression = step.arguments().get(parameter.name());
      if (expression == null) {
        continue;
      }
      SecretTrace.Traced traced = SecretTrace.evaluate(expression, scope);
      if (isPublic(traced)) {
        arguments.put(parameter.name(), traced.value());
      } else if (parameter.equals(ConnectionParameters.USER)) {
        hidesUser = true;
      } else {
        return Optional.empty();
      }
    }
    HostConnection connection = arguments.connection();
    return connection.host().isEmpty()
        ? Optional.empty()
        : Optional.of(
            new HostEndpoint(
                connection.host(), connection.port(), hidesUser ? "" : connection.user()));
  }

  private static boolean isPublic(SecretTrace.Traced traced) {
    return traced.value().isWhollyKnown()
        && traced.value().deepMarks().isEmpty()
        && traced.secrets().isEmpty();
  }
}
