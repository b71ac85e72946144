package dev.sutler.terraform.graph;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.ChangeAction;
import dev.sutler.terraform.rollout.InstanceUse;
import dev.sutler.terraform.rollout.Member;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Judges the blocks that depend on a rollout and change in the same run. They are destroyed before
 * its first batch and built after its last. That is refused where it would defeat the rollout,
 * since the block has an instance for each member, and is otherwise pointed out.
 */
final class OutsideDependents {
  private final RolloutWork work;
  private final PlannedWork planned;
  private final Set<BlockAddress> rolling;
  private final Diagnostics findings;

  /** The rollout's blocks of which a batch replaces an instance. */
  private final Set<BlockAddress> replacing;

  private final Map<String, Set<Integer>> batchesByKey = new HashMap<>();

  private OutsideDependents(
      RolloutWork work, PlannedWork planned, Set<BlockAddress> rolling, Diagnostics findings) {
    this.work = work;
    this.planned = planned;
    this.rolling = rolling;
    this.findings = findings;
    this.replacing =
        work.blocks().stream()
            .filter(block -> changed(block, ChangeAction::replaces).findAny().isPresent())
            .collect(Collectors.toCollection(TreeSet::new));
    for (List<Member> batch : work.batches()) {
      for (Member member : batch) {
        batchesByKey
            .computeIfAbsent(keysOf(member), first -> new HashSet<>())
            .add(work.batchOf(member).orElseThrow());
      }
    }
  }

  /** {@code rolling} has the blocks of all the plan's rollouts. */
  static void check(
      RolloutWork work, PlannedWork planned, Set<BlockAddress> rolling, Diagnostics findings) {
    OutsideDependents dependents = new OutsideDependents(work, planned, rolling, findings);
    planned.relations().withDependents(work.blocks()).stream()
        .filter(block -> block.mode() == ResourceMode.MANAGED && !work.blocks().contains(block))
        .sorted()
        .forEach(dependents::check);
  }

  private void check(BlockAddress block) {
    boolean destroyedFirst =
        !rolling.contains(block) && !planned.relations().createsBeforeDestroying(block);
    if (destroyedFirst && isRebuilt(block)) {
      checkDestroyedFirst(block);
    } else if (changed(block, action -> action.replaces() || action == ChangeAction.UPDATE)
        .findAny()
        .isPresent()) {
      planned.relations().dependenciesOf(block).stream()
          .filter(replacing::contains)
          .forEach(dependency -> checkLeftBehind(block, dependency));
    }
  }

  /** Whether instances are replaced, or all give way to others with new keys. */
  private boolean isRebuilt(BlockAddress block) {
    Set<ChangeAction> actions =
        planned.changesOf(block).stream().map(Change::action).collect(Collectors.toSet());
    return actions.contains(ChangeAction.DELETE_THEN_CREATE)
        || actions.equals(Set.of(ChangeAction.DELETE, ChangeAction.CREATE));
  }

  private void checkDestroyedFirst(BlockAddress block) {
    if (work.batches().size() == 1) {
      return;
    }
    boolean rekeyed = changed(block, ChangeAction::replaces).findAny().isEmpty();
    if (spansBatches(changed(block, rekeyed ? ChangeAction::creates : ChangeAction::replaces))) {
      refuse(
          block,
          "%s has an instance for each member of rollout %s. All would be destroyed before the first batch, and none created until after the last."
              .formatted(block, work.rollout().name()));
    } else {
      warn(
          block,
          "%s is destroyed before the first batch of rollout %s, and created again only after the last."
              .formatted(block, work.rollout().name()));
    }
  }

  /** The block moves on to the new instances only when all the old ones are gone. */
  private void checkLeftBehind(BlockAddress block, BlockAddress dependency) {
    String problem =
        "%s changes only after the last batch of rollout %s, and each batch destroys its old instances of %s before that."
            .formatted(block, work.rollout().name(), dependency);
    boolean promised = planned.relations().createsBeforeDestroying(dependency);
    boolean single = work.batches().size() == 1;
    if ((promised && single)
        || ((promised || rolling.contains(block)) && followsByKey(block, dependency))) {
      refuse(block, problem);
    } else if (!single) {
      warn(block, problem);
    }
  }

  private boolean followsByKey(BlockAddress block, BlockAddress dependency) {
    if (!block.module().equals(dependency.module())) {
      return !rolling.contains(block)
          && spansBatches(changed(block, action -> action != ChangeAction.NO_OP));
    }
    return planned.usesOf(block).stream()
        .anyMatch(
            use -> use.block().equals(dependency) && use.reach() instanceof InstanceUse.OwnKey);
  }

  /** Whether the instances have the keys of members in more than one batch. */
  private boolean spansBatches(Stream<InstanceAddress> instances) {
    return instances
            .map(address -> keysOf(Member.of(address)))
            .flatMap(keys -> batchesByKey.getOrDefault(keys, Set.of()).stream())
            .distinct()
            .count()
        > 1;
  }

  private Stream<InstanceAddress> changed(BlockAddress block, Predicate<ChangeAction> wanted) {
    return planned.changesOf(block).stream()
        .filter(change -> wanted.test(change.action()))
        .map(Change::address);
  }

  /** The same for {@code web[1]} and {@code module.setup[1].job}. */
  private static String keysOf(Member member) {
    return member.module().steps().stream()
            .map(step -> step.key().toString())
            .collect(Collectors.joining())
        + member.key();
  }

  private void refuse(BlockAddress block, String problem) {
    String group = work.rollout().group().orElse(work.blocks().get(0).name());
    String remedy =
        block.module().equals(work.blocks().get(0).module())
            ? "Put rollout { group = \"%s\" } in the lifecycle of both blocks, so that they roll together."
            : "Move both blocks into one module, and put rollout { group = \"%s\" } in their lifecycles.";
    findings.error(
        "rollout-dependent",
        "A dependent is left out of a rollout",
        problem + " " + remedy.formatted(group),
        planned.rangeOf(block).orElse(work.rollout().range()));
  }

  private void warn(BlockAddress block, String problem) {
    findings.warning(
        "rollout-dependent",
        "A dependent waits for a whole rollout",
        problem,
        planned.rangeOf(block).orElse(work.rollout().range()));
  }
}
