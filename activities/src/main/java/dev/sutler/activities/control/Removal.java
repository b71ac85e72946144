package dev.sutler.activities.control;

import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.InstanceStatus;
import dev.sutler.activities.state.State;
import dev.sutler.language.address.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * What {@code state rm} does.
 *
 * @param forgotten the objects that leave the state, deposed ones included
 * @param kept the deposed objects whose unconfirmed replacement is forgotten. They are known to
 *     exist, and whoever settles the replacement does not mean to lose them.
 */
public record Removal(List<Instance> forgotten, List<Instance> kept) {
  public Removal {
    forgotten = List.copyOf(forgotten);
    kept = List.copyOf(kept);
  }

  static Removal of(State state, List<Target> targets) {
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
    return new Removal(forgotten, kept);
  }

  /** Those that are kept and take their address back, as nothing else could claim it. */
  List<Instance> restored() {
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
