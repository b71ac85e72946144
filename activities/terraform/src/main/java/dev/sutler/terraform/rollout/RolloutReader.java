package dev.sutler.terraform.rollout;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.block.RolloutConfig;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.scope.ConfigurationEvaluator;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Evaluates {@code rollout} blocks, and joins those of one group. */
public final class RolloutReader {
  private record Group(ModulePath module, String name) {}

  private record Given<T>(T meaning, SourceRange range) {}

  private final Function<ModulePath, List<Evaluator>> evaluators;
  private final boolean planning;
  private final Diagnostics diagnostics;

  private RolloutReader(
      Function<ModulePath, List<Evaluator>> evaluators, boolean planning, Diagnostics diagnostics) {
    this.evaluators = evaluators;
    this.planning = planning;
    this.diagnostics = diagnostics;
  }

  /** Reports the mistakes in the settings that are known without variables. */
  public static void validate(
      List<ResourceConfig> blocks, ConfigurationEvaluator evaluator, Diagnostics diagnostics) {
    new RolloutReader(module -> List.of(evaluator.in(module.unkeyed())), false, diagnostics)
        .read(blocks, block -> true);
  }

  /**
   * The rollouts of a plan, in which every setting must be known.
   *
   * @param blocks each after those that it depends on
   * @param planned the blocks whose rollouts are wanted
   */
  public static List<Rollout> forPlan(
      List<ResourceConfig> blocks,
      Predicate<BlockAddress> planned,
      ConfigurationEvaluator evaluator,
      Diagnostics diagnostics) {
    return new RolloutReader(
            module -> evaluator.instancesOf(module).stream().map(evaluator::in).toList(),
            true,
            diagnostics)
        .read(blocks, planned);
  }

  private List<Rollout> read(List<ResourceConfig> blocks, Predicate<BlockAddress> wanted) {
    List<ResourceConfig> rolling =
        blocks.stream().filter(block -> block.lifecycle().rollout().isPresent()).toList();
    Set<ModulePath> modules =
        rolling.stream()
            .map(ResourceConfig::address)
            .filter(wanted)
            .map(BlockAddress::module)
            .collect(Collectors.toSet());
    List<Rollout> rollouts = new ArrayList<>();
    Map<Group, List<ResourceConfig>> groups = new LinkedHashMap<>();
    for (ResourceConfig block : rolling) {
      ModulePath module = block.address().module();
      if (!modules.contains(module)) {
        continue;
      }
      Optional<String> name =
          setting(List.of(block), "group", RolloutConfig::group, RolloutValues::group);
      if (name.isPresent()) {
        groups
            .computeIfAbsent(new Group(module, name.get()), first -> new ArrayList<>())
            .add(block);
      } else if (wanted.test(block.address())) {
        rollouts.add(rollout(Optional.empty(), List.of(block)));
      }
    }
    groups.forEach(
        (group, together) -> {
          if (together.stream().map(ResourceConfig::address).anyMatch(wanted)) {
            requireKeysAlike(group.name(), together);
            rollouts.add(rollout(Optional.of(group.name()), together));
          }
        });
    return rollouts;
  }

  private Rollout rollout(Optional<String> group, List<ResourceConfig> blocks) {
    return new Rollout(
        group,
        blocks.stream().map(ResourceConfig::address).toList(),
        setting(blocks, "batch", RolloutConfig::batch, RolloutValues::batch).orElse(BatchSizes.ONE),
        setting(blocks, "max_failures", RolloutConfig::maxFailures, RolloutValues::maxFailures)
            .orElse(0),
        setting(blocks, "pause", RolloutConfig::pause, RolloutValues::pause)
            .orElseGet(BatchPause.None::new),
        written(blocks.get(0)).range());
  }

  /** What the blocks say, in all instances of their module. A null says nothing. */
  private <T> Optional<T> setting(
      List<ResourceConfig> blocks,
      String name,
      Function<RolloutConfig, Optional<Expression>> argument,
      Function<Value, T> meaning) {
    List<Given<T>> given = new ArrayList<>();
    for (ResourceConfig block : blocks) {
      argument
          .apply(written(block))
          .ifPresent(
              expression ->
                  diagnostics.collect(
                      () -> {
                        for (Evaluator evaluator : evaluators.apply(block.address().module())) {
                          interpret(name, evaluator.evaluate(expression), expression, meaning)
                              .ifPresent(
                                  found -> given.add(new Given<>(found, expression.range())));
                        }
                      }));
    }
    given.stream()
        .filter(other -> !other.meaning().equals(given.get(0).meaning()))
        .findFirst()
        .ifPresent(other -> contradiction(name, given.get(0).range(), other.range()));
    return given.stream().findFirst().map(Given::meaning);
  }

  private <T> Optional<T> interpret(
      String name, Value value, Expression expression, Function<Value, T> meaning) {
    try {
      if (!value.deepMarks().isEmpty()) {
        throw new ValueException(
            "the plan shows it, so it cannot be sensitive or ephemeral. Use another value, or nonsensitive()");
      }
      if (planning && !value.isWhollyKnown()) {
        throw new ValueException(
            "it must be known when the plan is made. Use a value that no change of this run goes into");
      }
      return value.isNull() || !value.isWhollyKnown()
          ? Optional.empty()
          : Optional.of(meaning.apply(value));
    } catch (ValueException e) {
      throw DiagnosticsException.error(
          "invalid-rollout",
          "Unsuitable rollout setting",
          "This will not do for \"%s\": %s.".formatted(name, e.getMessage()),
          expression.range());
    }
  }

  private void contradiction(String name, SourceRange first, SourceRange second) {
    diagnostics.error(
        "invalid-rollout",
        "Rollout settings disagree",
        first.equals(second)
            ? "\"%s\" differs between the instances of this module, which roll as one fleet. Give them all the same value."
                .formatted(name)
            : "This group has another \"%s\" at %s. Give it in one block only, or make the two agree."
                .formatted(name, first),
        second);
  }

  private void requireKeysAlike(String group, List<ResourceConfig> blocks) {
    ResourceConfig first = blocks.get(0);
    for (ResourceConfig other : blocks) {
      if (KeyKind.of(other) != KeyKind.of(first)) {
        diagnostics.error(
            "rollout-keys",
            "The keys of a group do not match",
            "The blocks of rollout group \"%s\" roll together by key, but %s has %s and %s has %s. Repeat them in the same way, or take one out of the group."
                .formatted(
                    group, first.address(), KeyKind.of(first), other.address(), KeyKind.of(other)),
            written(other).range());
      }
    }
  }

  private static RolloutConfig written(ResourceConfig block) {
    return block.lifecycle().rollout().orElseThrow();
  }
}
