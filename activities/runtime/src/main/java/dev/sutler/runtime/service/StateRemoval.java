package dev.sutler.runtime.service;

import dev.sutler.language.address.Target;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.terraform.state.State;
import java.util.ArrayList;
import java.util.List;

/**
 * What {@code state rm} does.
 *
 * @param forgotten the objects that leave the state, deposed ones included
 * @param kept the deposed objects whose unconfirmed replacement is forgotten. They are known to
 *     exist, and whoever settles the replacement does not mean to lose them.
 */
public record StateRemoval(List<Instance> forgotten, List<Instance> kept) {
  public StateRemoval {
    forgotten = List.copyOf(forgotten);
    kept = List.copyOf(kept);
  }

  public static StateRemoval of(State state, List<Target> targets) {
    List<Instance> forgotten = new ArrayList<>();
    List<Instance> kept = new ArrayList<>();
    for (Instance instance : state.instances()) {
      List<Target> covering =
          targets.stream().filter(target -> target.covers(instance.address())).toList();
      if (!covering.isEmpty()) {
        boolean stays =
            instance.deposedKey() != null
                && covering.stream().allMatch(target -> settles(target, state));
        (stays ? kept : forgotten).add(instance);
      }
    }
    return new StateRemoval(forgotten, kept);
  }

  /** Those that are kept and take their address back, as nothing else could claim it. */
  public List<Instance> restored() {
    return kept.stream()
        .filter(one -> kept.stream().filter(it -> it.address().equals(one.address())).count() == 1)
        .map(one -> one.withDeposedKey(null))
        .toList();
  }

  private static boolean settles(Target target, State state) {
    return target
        .resource()
        .flatMap(state::current)
        .filter(current -> current.status() == InstanceStatus.UNCONFIRMED)
        .isPresent();
  }
}
