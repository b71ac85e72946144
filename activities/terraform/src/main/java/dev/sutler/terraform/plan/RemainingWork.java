package dev.sutler.terraform.plan;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.terraform.state.State;
import dev.sutler.terraform.state.StepOutcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The work that a failed run left undone, which is all that its repair may do.
 *
 * @param parallelism the one that the user set for it, if any
 */
public record RemainingWork(List<Undone> work, @Nullable Integer parallelism) {
  public RemainingWork {
    work = List.copyOf(work);
  }

  /** What is left to do. */
  public enum Need {
    /** The object is as the run wanted it, and tainted or outdated. */
    STEPS,
    REPLACEMENT,
    /** A create, an update, a read or a check. */
    CHANGE,
    REMOVAL
  }

  /**
   * The work at one address.
   *
   * @param instanceId the instance that the run left there, if any
   */
  public record Undone(InstanceAddress address, @Nullable String instanceId, Need need) {}

  /** What the operations that did not succeed come to, in the state that their run left. */
  public static RemainingWork of(
      List<Operation> unfinished, State state, @Nullable Integer parallelism) {
    Map<InstanceAddress, String> current = currentIds(state);
    Set<String> doomed =
        unfinished.stream()
            .filter(Operation::removes)
            .map(Operation::instanceId)
            .collect(Collectors.toSet());

    Set<String> outdated =
        state.instances().stream()
            .filter(instance -> instance.status() == InstanceStatus.OUTDATED)
            .map(Instance::id)
            .collect(Collectors.toSet());
    List<Undone> work = new ArrayList<>();
    Map<InstanceAddress, Undone> building = new HashMap<>();
    for (Operation operation : unfinished) {
      InstanceAddress address = operation.address();
      if (operation.removes()) {
        work.add(new Undone(address, operation.instanceId(), Need.REMOVAL));
        continue;
      }

      String id = current.get(address);
      Need need =
          switch (operation.kind()) {
            case REPAIR -> Need.STEPS;
            case RERUN -> outdated.contains(id) ? Need.STEPS : Need.CHANGE;
            case CREATE ->
                operation.instanceId().equals(id)
                    ? Need.STEPS
                    : id != null && doomed.contains(id) ? Need.REPLACEMENT : Need.CHANGE;
            default -> Need.CHANGE;
          };
      // An update comes before its repair and a check after all else, so the first says the most.
      building.putIfAbsent(address, new Undone(address, id, need));
    }
    work.addAll(building.values());
    work.sort(Comparator.comparing(Undone::address));
    return new RemainingWork(work, parallelism);
  }

  /** The steps of the instances that a failed step has tainted. */
  public static RemainingWork ofFailedSteps(State state) {
    return new RemainingWork(
        state.instances().stream()
            .filter(instance -> instance.deposedKey() == null)
            .filter(instance -> instance.status().countsAsTainted())
            .filter(
                instance ->
                    instance.provisioning().steps().stream()
                        .anyMatch(step -> step.outcome() == StepOutcome.FAILED))
            .map(instance -> new Undone(instance.address(), instance.id(), Need.STEPS))
            .toList(),
        null);
  }

  /** Without the work whose instance has since been untainted, moved, forgotten or imported. */
  public RemainingWork stillIn(State state) {
    Map<InstanceAddress, String> current = currentIds(state);
    Map<String, Instance> byId =
        state.instances().stream().collect(Collectors.toMap(Instance::id, instance -> instance));

    return keeping(
        undone -> {
          Instance instance = undone.instanceId() == null ? null : byId.get(undone.instanceId());
          if (undone.need() == Need.REMOVAL) {
            return instance != null && instance.address().equals(undone.address());
          }
          return Objects.equals(current.get(undone.address()), undone.instanceId())
              && (undone.need() != Need.STEPS
                  || (instance != null && lacksSteps(instance.status())));
        });
  }

  /** Without the work at the addresses that a later plan has decided on. */
  public RemainingWork without(Plan later) {
    Set<InstanceAddress> decided =
        later.changes().stream().map(Change::address).collect(Collectors.toSet());
    return keeping(undone -> !decided.contains(undone.address()));
  }

  public RemainingWork keeping(Predicate<Undone> wanted) {
    return new RemainingWork(work.stream().filter(wanted).toList(), parallelism);
  }

  private static Map<InstanceAddress, String> currentIds(State state) {
    return state.instances().stream()
        .filter(instance -> instance.deposedKey() == null)
        .collect(Collectors.toMap(Instance::address, Instance::id, (one, other) -> one));
  }

  private static boolean lacksSteps(InstanceStatus status) {
    return status.countsAsTainted() || status == InstanceStatus.OUTDATED;
  }
}
