package dev.sutler.terraform.graph;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.scope.Node;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.graph.BatchTasks.Slice;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.ChangeAction;
import dev.sutler.terraform.rollout.InstanceUse;
import dev.sutler.terraform.rollout.Member;
import dev.sutler.terraform.step.StepDefinition;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Checks that each member of a rollout can have the values that it reads of the others. While a
 * batch runs, later members are still old, so a value that the plan changes is only to be had from
 * the same batch, or from an earlier one that is sure to have succeeded.
 */
final class MemberNeeds {
  private static final int AFTER_THE_LAST = Integer.MAX_VALUE;

  /** A member whose value the plan changes. */
  private record Source(Member member, int batch) {}

  private final RolloutWork work;
  private final PlannedWork planned;
  private final Diagnostics conflicts;
  private final Set<Slice> needingOthers = new HashSet<>();

  private MemberNeeds(RolloutWork work, PlannedWork planned, Diagnostics conflicts) {
    this.work = work;
    this.planned = planned;
    this.conflicts = conflicts;
  }

  /** Reports what cannot be had, and returns the slices that read others of their own batch. */
  static Set<Slice> check(RolloutWork work, PlannedWork planned, Diagnostics conflicts) {
    MemberNeeds needs = new MemberNeeds(work, planned, conflicts);
    work.blocks().forEach(needs::check);
    return needs.needingOthers;
  }

  private void check(BlockAddress block) {
    List<Member> readers = work.building(block);
    for (InstanceUse use : planned.usesOf(block)) {
      if (work.blocks().contains(use.block()) && !(use.reach() instanceof InstanceUse.OwnKey)) {
        if (!check(block, readers, use)) {
          return;
        }
      }
    }
    for (BlockAddress dependency : planned.relations().withDependencies(List.of(block))) {
      if (!dependency.equals(block) && !work.building(dependency).isEmpty()) {
        readers.stream()
            .filter(member -> !planned.fleetOf(dependency).contains(member))
            .findFirst()
            .ifPresent(member -> refuseKey(member, block, dependency));
      }
    }
  }

  private boolean check(BlockAddress block, List<Member> readers, InstanceUse use) {
    Function<Member, ModuleInstance> within =
        use.reach() instanceof InstanceUse.Anywhere
            ? member -> ModuleInstance.ROOT
            : Member::module;
    Map<ModuleInstance, List<Source>> sources =
        sourcesOf(use).collect(Collectors.groupingBy(source -> within.apply(source.member())));
    for (Member reader : readers) {
      int batch = work.batchOf(reader).orElseThrow();
      List<Source> inOrder = sources.getOrDefault(within.apply(reader), List.of());
      // The first and the last of the others say all, and one of each two is not the reader.
      List<Source> others =
          IntStream.of(0, 1, inOrder.size() - 2, inOrder.size() - 1)
              .filter(index -> index >= 0 && index < inOrder.size())
              .sorted()
              .mapToObj(inOrder::get)
              .filter(source -> !source.member().equals(reader))
              .toList();
      if (others.isEmpty()) {
        continue;
      }
      Source first = others.get(0);
      Source last = others.get(others.size() - 1);
      if (last.batch() > batch) {
        refuseLater(reader.in(block), last.member().in(use.block()));
        return false;
      }
      if (first.batch() < batch && work.rollout().maxFailures() > 0) {
        refuseUncertain(reader.in(block), first.member().in(use.block()));
        return false;
      }
      if (last.batch() == batch && !use.block().equals(block)) {
        needingOthers.add(new Slice(block, batch));
      }
    }
    return true;
  }

  private Stream<Source> sourcesOf(InstanceUse use) {
    return planned.changesOf(use.block()).stream()
        .filter(
            change ->
                !(use.reach() instanceof InstanceUse.OneKey one)
                    || one.key().equals(change.address().key()))
        .filter(change -> renews(change, use.attribute()))
        .map(change -> Member.of(change.address()))
        .map(member -> new Source(member, work.batchOf(member).orElse(AFTER_THE_LAST)))
        .sorted(Comparator.comparingInt(Source::batch));
  }

  /** Whether the attribute, or any if none is given, may come out other than it is. */
  private boolean renews(Change change, Optional<String> attribute) {
    if (change.action() == ChangeAction.NO_OP || change.after().isNull()) {
      return false;
    }
    if (!change.before().isPresent() || !change.after().isKnown()) {
      return true;
    }
    if (attribute.orElse("captured").equals("captured") && captures(change)) {
      return true;
    }
    UnaryOperator<Value> part =
        object ->
            attribute.map(name -> object.attribute(name).orElse(Value.ofNull())).orElse(object);
    Value after = part.apply(change.after().deepUnmarked());
    return !after.isWhollyKnown() || !after.equals(part.apply(change.before().deepUnmarked()));
  }

  private boolean captures(Change change) {
    List<StepDefinition> steps =
        planned.validated().block(change.address().block()).orElseThrow().steps().creation();
    return change.steps().stream()
        .anyMatch(step -> steps.get(step.number() - 1).capture().isPresent());
  }

  private void refuseLater(InstanceAddress reader, InstanceAddress source) {
    refuse(
        reader,
        "%s needs the new value of %s, which rollout %s reaches only later. Refer only to the instance with the same key, as in %s, or move what needs the others to a block outside the rollout."
            .formatted(reader, source, work.rollout().name(), byOwnKey(source)));
  }

  private void refuseUncertain(InstanceAddress reader, InstanceAddress source) {
    refuse(
        reader,
        "%s needs the new value of %s, and rollout %s would go on if that failed. Set max_failures = 0, or refer only to the instance with the same key, as in %s."
            .formatted(reader, source, work.rollout().name(), byOwnKey(source)));
  }

  private void refuse(InstanceAddress reader, String detail) {
    conflicts.error(
        "rollout-reference",
        "A member of a rollout needs another",
        detail,
        planned.rangeOf(reader.block()).orElse(null));
  }

  private void refuseKey(Member member, BlockAddress block, BlockAddress dependency) {
    conflicts.error(
        "rollout-keys",
        "The keys of a group do not match",
        "%s depends on %s in rollout %s, but there is no %s to roll with. Give both blocks the same keys, or take one out of the group."
            .formatted(member.in(block), dependency, work.rollout().name(), member.in(dependency)),
        planned.rangeOf(block).orElse(null));
  }

  private static String byOwnKey(InstanceAddress source) {
    String name = Node.of(source.block()).referent().toString();
    if (source.key() instanceof InstanceKey.Index) {
      return name + "[count.index]";
    }
    return source.key() instanceof InstanceKey.Name ? name + "[each.key]" : name;
  }
}
