package dev.sutler.runtime.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.masking.PlainText;
import dev.sutler.runtime.session.RolloutIndex;
import dev.sutler.schemas.PlannedChange;
import dev.sutler.terraform.graph.Replacements;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.ChangeAction;
import dev.sutler.terraform.plan.ChangeCounts;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.plan.PlannedRollout;
import dev.sutler.workflows.api.BatchOutline;
import dev.sutler.workflows.api.BatchRef;
import dev.sutler.workflows.api.PlanOutline;
import dev.sutler.workflows.api.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Cuts a plan down to what workflows and callers may see of it. */
final class PlanOutlines {

  /** With more, the outline would not fit one of Temporal's payloads of 2 MB. */
  private static final int LARGEST_OUTLINE = 1_700_000;

  /** Each holds a workflow thread, and its position is carried over when a run continues as new. */
  private static final int MOST_ROLLOUTS = 500;

  private static final int MEMBERS_SHOWN = 100;
  private static final int CHANGES_SHOWN = 30;

  private static final int PLAN_LINES_SHOWN = 400;
  private static final int PLAN_CHARACTERS_SHOWN = 16_000;

  private PlanOutlines() {}

  static PlanOutline of(
      Plan plan, String digest, boolean needsApproval, int parallelism, Replacements replacements) {
    if (plan.rollouts().size() > MOST_ROLLOUTS) {
      throw new NonRetryableException(
          "The plan has %d rollouts, and one run takes at most %d. Split the stack, or apply it in parts with -target."
              .formatted(plan.rollouts().size(), MOST_ROLLOUTS));
    }
    List<Stage> stages = Stages.ofPlan(plan, replacements);
    requireFit(stages);
    return new PlanOutline(digest, summary(plan), needsApproval, parallelism, stages);
  }

  static BatchOutline ofBatch(
      Plan plan, RolloutIndex index, BatchRef ref, Replacements replacements) {
    PlannedRollout.Batch batch = index.named(ref.rollout()).batches().get(ref.batch() - 1);
    return new BatchOutline(
        batch.members().stream().limit(MEMBERS_SHOWN).toList(),
        Stages.ofBatch(plan, index, batch, replacements));
  }

  /** As much of a plan's text as a history should hold, and where to read the rest. */
  static String startOf(String text) {
    List<String> lines = text.lines().toList();
    StringBuilder shown = new StringBuilder();
    int count = 0;
    while (count < Math.min(lines.size(), PLAN_LINES_SHOWN)
        && shown.length() + lines.get(count).length() < PLAN_CHARACTERS_SHOWN) {
      shown.append(lines.get(count++)).append('\n');
    }
    return count == lines.size()
        ? text
        : shown
            + "\n... and %d more lines. Read the whole plan with \"sutler logs RUN\", or at /v1/runs/RUN/plan in the HTTP API.\n"
                .formatted(lines.size() - count);
  }

  static void requireFit(List<Stage> stages) {
    long bytes =
        stages.stream()
            .mapToLong(
                stage ->
                    105
                        + stage.title().getBytes(UTF_8).length
                        + 6L * (stage.after().size() + stage.despite().size()))
            .sum();
    if (bytes > LARGEST_OUTLINE) {
      throw new NonRetryableException(
          "The plan changes too many resource blocks for one run (%d). Split the stack, or apply it in parts with -target."
              .formatted(stages.size()));
    }
  }

  static List<PlannedChange> changes(Plan plan) {
    return changes(plan.notableChanges());
  }

  static List<PlannedChange> changes(List<Change> changes) {
    return changes.stream()
        .map(
            change ->
                new PlannedChange(
                    change.address().toString(),
                    change.action() == ChangeAction.NO_OP ? verbs(change) : change.actions()))
        .toList();
  }

  private static String summary(Plan plan) {
    ChangeCounts counts = plan.counts();
    StringBuilder text =
        new StringBuilder(
            "**Plan:** %d to add, %d to change, %d to destroy.\n"
                .formatted(counts.added(), counts.changed(), counts.destroyed()));
    List<Change> changes = plan.notableChanges();
    // What is destroyed matters most to whoever approves.
    changes.stream()
        .sorted(Comparator.comparing(change -> !change.action().deletes()))
        .limit(CHANGES_SHOWN)
        .forEach(change -> text.append(line(change)));
    if (changes.size() > CHANGES_SHOWN) {
      text.append("\n- and %d more".formatted(changes.size() - CHANGES_SHOWN));
    }
    return text.toString();
  }

  private static List<String> verbs(Change change) {
    List<String> verbs = new ArrayList<>();
    if (change.importKey() != null) {
      verbs.add("import");
    }
    if (change.previousAddress() != null) {
      verbs.add("move");
    }
    if (change.action() != ChangeAction.NO_OP) {
      verbs.addAll(change.actions());
    }
    return verbs;
  }

  private static String line(Change change) {
    String address = PlainText.of(change.address().toString()).replace('`', '\'');
    return "\n- %s `%s`%s"
        .formatted(
            String.join(", then ", verbs(change)),
            address,
            change.taint() == null ? "" : " (tainted)");
  }
}
