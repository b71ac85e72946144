package dev.sutler.runtime.document;

import dev.sutler.language.address.Target;
import dev.sutler.terraform.plan.PlanOptions;
import dev.sutler.terraform.plan.RemainingWork;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a repair needs of an apply that did not finish. It outlives the run's log and plan.
 *
 * @param basis with no ephemeral value
 * @param pins its providers, as the text of a lock file, if they are known
 */
public record FailedRun(
    String runId,
    PlanBasis basis,
    Instant plannedAt,
    @Nullable String pins,
    List<Target> targets,
    boolean skipDestroyHooks,
    RemainingWork remainder) {

  public FailedRun {
    targets = List.copyOf(targets);
  }

  /** Stands for a failed run of which only the stack's last basis is known. */
  public static FailedRun withNoWork(PlanBasis last) {
    return new FailedRun(
        "that was last applied",
        last,
        Instant.now(),
        null,
        List.of(),
        false,
        new RemainingWork(List.of(), null));
  }

  /** What its repair is planned with. Nothing is refreshed, so no drift is mended. */
  public PlanOptions options(boolean skipHooksNow) {
    return new PlanOptions(
        false,
        true,
        List.of(),
        targets,
        false,
        skipDestroyHooks || skipHooksNow,
        false,
        null,
        remainder);
  }

  public FailedRun with(RemainingWork other) {
    return new FailedRun(runId, basis, plannedAt, pins, targets, skipDestroyHooks, other);
  }
}
