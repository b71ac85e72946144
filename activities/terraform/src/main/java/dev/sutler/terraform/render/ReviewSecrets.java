package dev.sutler.terraform.render;

import dev.sutler.base.masking.Masker;
import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.ModuleCall;
import dev.sutler.language.config.ModuleConfig;
import dev.sutler.language.config.VariableInput;
import dev.sutler.language.config.VariableValues;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.plan.Drift;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.state.OutputValue;
import dev.sutler.terraform.state.SecretValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** All that must be kept from somebody who may review a plan, but may not see its secrets. */
public final class ReviewSecrets {
  private static final List<String> CONNECTION_SECRETS =
      List.of(
          "password",
          "private_key",
          "bastion_password",
          "bastion_private_key",
          "proxy_user_password");

  private final Masker masker = new Masker();
  private final Map<BlockAddress, List<Value>> objects = new HashMap<>();
  private final Map<String, Set<String>> byAddress = new HashMap<>();

  public ReviewSecrets(Plan plan, Configuration configuration, List<VariableInput> inputs) {
    Stream.concat(plan.changes().stream(), plan.drift().stream().map(Drift::change))
        .forEach(
            change -> {
              note(change.address(), change.before());
              note(change.address(), change.after());
            });
    Stream.concat(plan.prior().instances().stream(), plan.updatedRecords().stream())
        .forEach(instance -> note(instance.address(), instance.attributes()));
    masker.learn(SecretValues.heldBy(plan.prior().instances()));
    plan.outputChanges().stream()
        .flatMap(change -> Stream.of(change.before(), change.after()))
        .filter(Objects::nonNull)
        .forEach(this::note);
    plan.prior().outputs().values().forEach(this::note);
    Map<String, Value> variables = VariableValues.resolveOrUnknown(configuration, inputs).values();
    masker.learn(SecretValues.in(variables.values()));
    ValueOrigins origins = new ValueOrigins(configuration, variables, objects);
    configuration.modules().forEach(module -> note(module, configuration, origins));
  }

  /** From now on also hides these, which the plan cannot know to be secret. */
  public ReviewSecrets plus(List<String> secrets) {
    masker.learn(secrets);
    return this;
  }

  /** The text with each secret in it replaced. */
  public String mask(String text) {
    return masker.mask(text);
  }

  /** The secrets of an instance or a block, however short, whose copies in it are secret too. */
  Set<String> within(String address) {
    return byAddress.getOrDefault(address, Set.of());
  }

  /** Whether the plan holds an instance of the block, and so knows what is sensitive in it. */
  boolean knows(String block) {
    return byAddress.containsKey(block);
  }

  private void note(InstanceAddress address, Value object) {
    Set<String> secrets = SecretValues.in(object);
    masker.learn(secrets);
    objects.computeIfAbsent(address.block(), block -> new ArrayList<>()).add(object);
    for (String key : List.of(address.toString(), address.block().toString())) {
      byAddress.computeIfAbsent(key, first -> new HashSet<>()).addAll(secrets);
    }
  }

  private void note(OutputValue output) {
    if (output.sensitive()) {
      learn(output.value());
    }
  }

  private void note(ModuleConfig module, Configuration configuration, ValueOrigins origins) {
    module.outputs().values().stream()
        .filter(output -> output.sensitive() || output.ephemeral())
        .forEach(output -> ExpressionJson.constant(output.value()).ifPresent(this::learn));
    module.variables().values().stream()
        .filter(VariableConfig::isSecret)
        .forEach(variable -> variable.defaultValue().ifPresent(this::learn));
    for (ModuleCall call : module.calls().values()) {
      configuration.module(call.path()).orElseThrow().variables().values().stream()
          .filter(VariableConfig::isSecret)
          .flatMap(variable -> Stream.ofNullable(call.inputs().get(variable.name())))
          .forEach(input -> origins.of(module, call, input.expression()).forEach(this::learn));
    }
    for (ResourceConfig resource : module.resources().values()) {
      connectionSecrets(resource)
          .forEach(secret -> origins.of(module, resource, secret).forEach(this::learn));
    }
  }

  /** These are secret whether or not the configuration marks them. */
  private static Stream<Expression> connectionSecrets(ResourceConfig resource) {
    return Stream.concat(
            resource.connection().stream(),
            resource.provisioners().stream().flatMap(step -> step.connection().stream()))
        .flatMap(
            connection ->
                CONNECTION_SECRETS.stream()
                    .flatMap(name -> connection.body().expression(name).stream()));
  }

  private void learn(Value secret) {
    masker.learn(SecretValues.in(secret.withMark(Mark.SENSITIVE)));
  }
}
