package dev.sutler.runtime.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.masking.PlainText;
import dev.sutler.schemas.PlannedChange;
import dev.sutler.terraform.graph.Replacements;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.ChangeAction;
import dev.sutler.terraform.plan.ChangeCounts;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.plan.PlannedStep;
import dev.sutler.terraform.plan.Task;
import dev.sutler.workflows.api.PlanOutline;
import dev.sutler.workflows.api.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cuts a plan down to what workflows and callers may see of it. */
final class PlanOutlines {

  private static final int LARGEST_BATCH = 100;

  /** An activity takes about ten events, which keeps a batch well within a history's 51,200. */
  private static final int ACTIVITIES_PER_BATCH = 1000;

  /** With more, the outline would not fit one of Temporal's payloads of 2 MB. */
  private static final int LARGEST_OUTLINE = 1_700_000;

  private static final int LONGEST_TITLE = 80;
  private static final int CHANGES_SHOWN = 30;

  private static final int PLAN_LINES_SHOWN = 400;
  private static final int PLAN_CHARACTERS_SHOWN = 16_000;

  private PlanOutlines() {}

  static PlanOutline of(
      Plan plan, String digest, boolean needsApproval, int parallelism, Replacements replacements) {
    List<Operation> operations = plan.operations();
    List<Stage> stages = new ArrayList<>();
    int first = 0;

    for (Task task : plan.tasks()) {
      Stage stage = stage(task, first, operations, replacements);
      stages.add(stage);
      first += stage.size();
    }
    requireFit(stages);
    return new PlanOutline(digest, summary(plan), needsApproval, parallelism, stages);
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
    return plan.notableChanges().stream()
        .map(
            change ->
                new PlannedChange(
                    change.address().toString(),
                    change.action() == ChangeAction.NO_OP ? verbs(change) : change.actions()))
        .toList();
  }

  private static Stage stage(Task task, int first, List<Operation> all, Replacements replacements) {
    List<Operation> operations = task.operations();
    int activities = 1;
    boolean hasSteps = false;

    for (int number = first; number < first + operations.size(); number++) {
      if (replacements.createAfter(number).isEmpty()) {
        List<Operation> together =
            Stream.concat(replacements.destroyBefore(number).stream(), Stream.of(number))
                .map(all::get)
                .toList();
        activities =
            Math.max(activities, together.stream().mapToInt(PlanOutlines::mostActivities).sum());
        hasSteps |= together.stream().anyMatch(operation -> !operation.steps().isEmpty());
      }
    }

    return new Stage(
        title(task),
        first,
        operations.size(),
        Math.max(1, Math.min(LARGEST_BATCH, ACTIVITIES_PER_BATCH / activities)),
        hasSteps,
        task.waitsFor(),
        task.tolerated());
  }

  private static int mostActivities(Operation operation) {
    return 1 + operation.steps().stream().mapToInt(PlannedStep::attempts).sum();
  }

  private static String title(Task task) {
    String verbs =
        task.operations().stream()
            .map(Operation::kind)
            .distinct()
            .sorted()
            .map(kind -> kind.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining(", "));
    String title = verbs.isEmpty() ? "" : verbs + " " + task.block();
    return title.length() > LONGEST_TITLE ? title.substring(0, LONGEST_TITLE) + "..." : title;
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
