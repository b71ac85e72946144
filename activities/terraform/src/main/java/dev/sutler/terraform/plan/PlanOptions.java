package dev.sutler.terraform.plan;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.Target;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a user asks of a plan.
 *
 * @param repair whether tainted instances are kept and their steps go on
 * @param replace instances to replace although nothing about them has changed
 * @param targets what the plan is limited to
 * @param refresh whether providers are asked what has become of their objects
 * @param refreshOnly whether only the state is brought up to date, and no object touched
 * @param adoption the one object to import, if that is all that is asked
 * @param remainder what a failed run left undone, if that is all that may be done
 */
public record PlanOptions(
    boolean destroy,
    boolean repair,
    List<InstanceAddress> replace,
    List<Target> targets,
    boolean refresh,
    boolean skipDestroyHooks,
    boolean refreshOnly,
    @Nullable ImportRequest adoption,
    @Nullable RemainingWork remainder) {

  public static final PlanOptions APPLY =
      new PlanOptions(false, false, List.of(), List.of(), true, false, false, null, null);
  public static final PlanOptions DESTROY =
      new PlanOptions(true, false, List.of(), List.of(), true, false, false, null, null);

  public PlanOptions {
    replace = List.copyOf(replace);
    targets = List.copyOf(targets);
  }

  /** The parallelism that the user set: for this run, or for the one that it repairs. */
  public Optional<Integer> chosenParallelism(@Nullable Integer given) {
    return Optional.ofNullable(given)
        .or(() -> Optional.ofNullable(remainder).map(RemainingWork::parallelism));
  }
}
