package dev.sutler.workflows;

import dev.sutler.schemas.RolloutProgress;
import dev.sutler.schemas.RolloutProgress.State;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Says in Markdown where a run's rollouts stand. */
final class RolloutDisplay {

  private static final int ROLLOUTS_SHOWN = 10;
  private static final int MEMBERS_SHOWN = 5;

  private RolloutDisplay() {}

  /** A paragraph for each, with the completed ones last; empty if there are none. */
  static String describe(Collection<RolloutProgress> rollouts) {
    int more = rollouts.size() - ROLLOUTS_SHOWN;
    return rollouts.stream()
            .sorted(Comparator.comparing(rollout -> rollout.state() == State.COMPLETED))
            .limit(ROLLOUTS_SHOWN)
            .map(RolloutDisplay::paragraph)
            .collect(Collectors.joining())
        + (more > 0 ? "\n\nAnd " + more + " more rollouts." : "");
  }

  /** A run that is cancelled stops its rollouts wherever they are. */
  static RolloutProgress atEndOfRun(RolloutProgress rollout) {
    return switch (rollout.state()) {
      case COMPLETED, STOPPED -> rollout;
      case RUNNING -> stoppedAt(rollout.batch(), rollout);
      case PAUSED, AWAITING_APPROVAL -> stoppedAt(rollout.batch() - 1, rollout);
    };
  }

  private static RolloutProgress stoppedAt(int batch, RolloutProgress rollout) {
    return new RolloutProgress(
        rollout.name(), State.STOPPED, batch, rollout.batches(), List.of(), rollout.failed());
  }

  private static String paragraph(RolloutProgress rollout) {
    String state =
        switch (rollout.state()) {
          case RUNNING -> "";
          case PAUSED -> "pausing before ";
          case AWAITING_APPROVAL -> "waiting for approval of ";
          case COMPLETED -> "completed ";
          case STOPPED -> "stopped at ";
        };
    return "\n\n**Rollout** %s: %sbatch %d of %d%s%s."
        .formatted(
            Markdown.code(rollout.name()),
            state,
            rollout.batch(),
            rollout.batches(),
            members(rollout.members()),
            rollout.failed() == 0 ? "" : ", with " + rollout.failed() + " failed");
  }

  private static String members(List<String> members) {
    return members.isEmpty()
        ? ""
        : members.stream()
            .limit(MEMBERS_SHOWN)
            .map(Markdown::code)
            .collect(
                Collectors.joining(
                    ", ", " (", members.size() > MEMBERS_SHOWN ? " and more)" : ")"));
  }
}
