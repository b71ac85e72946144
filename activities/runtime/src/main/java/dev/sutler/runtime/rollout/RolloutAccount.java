package dev.sutler.runtime.rollout;

import dev.sutler.base.masking.PlainText;
import dev.sutler.schemas.Detail;
import dev.sutler.terraform.plan.PlannedRollout;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What has become of each member of a rollout that will run no further batch.
 *
 * @param batch the last one that began
 * @param failed those that failed or were interrupted, or were held back in a batch that ended
 */
record RolloutAccount(
    PlannedRollout rollout, int batch, List<String> done, List<String> failed, List<String> left) {

  private static final int MOST_NAMED = 10;
  private static final int LONGEST_NAME = 200;

  Detail.RolloutStopped detail() {
    return new Detail.RolloutStopped(
        rollout.name(),
        batch,
        rollout.batches().size(),
        failed.size(),
        rollout.maxFailures(),
        done.size(),
        left.size(),
        done,
        left);
  }

  /** A few lines, however large the rollout is. */
  String describe(boolean stopped) {
    return "The rollout %s %s batch %d of %d%s.%s%s%s"
        .formatted(
            name(rollout.name()),
            stopped ? "stopped at" : "ended with",
            batch,
            rollout.batches().size(),
            failed.isEmpty()
                ? ""
                : ": %d failed, and max_failures is %d"
                    .formatted(failed.size(), rollout.maxFailures()),
            line("Done", done),
            line("Failed", failed),
            line("Left", left));
  }

  /** The first few, and how many more there are. */
  static String names(List<String> members) {
    int more = members.size() - MOST_NAMED;
    return members.stream()
        .limit(MOST_NAMED)
        .map(RolloutAccount::name)
        .collect(Collectors.joining(", ", "", more > 0 ? " and " + more + " more" : ""));
  }

  /** A key may hold anything. */
  static String name(String text) {
    String plain = PlainText.of(text);
    return plain.codePointCount(0, plain.length()) <= LONGEST_NAME
        ? plain
        : plain.substring(0, plain.offsetByCodePoints(0, LONGEST_NAME)) + "...";
  }

  private static String line(String heading, List<String> members) {
    return "\n  %s: %s"
        .formatted(
            heading, members.isEmpty() ? "none" : members.size() + " (" + names(members) + ")");
  }
}
