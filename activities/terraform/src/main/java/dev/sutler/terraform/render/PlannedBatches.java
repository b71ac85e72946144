package dev.sutler.terraform.render;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.terraform.plan.PlannedRollout;
import dev.sutler.terraform.rollout.BatchPause;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A plan's rollouts: briefly for people, and in full as JSON. */
final class PlannedBatches {
  private static final int FIRST_BATCHES = 8;
  private static final int LAST_BATCHES = 2;
  private static final int MOST_MEMBERS = 3;

  private PlannedBatches() {}

  static void write(List<PlannedRollout> rollouts, TextBuilder out) {
    for (PlannedRollout rollout : rollouts) {
      List<PlannedRollout.Batch> batches = rollout.batches();
      out.line(out.bold("Rollout " + rollout.name() + ":") + " " + summary(rollout));
      int skipped = batches.size() - FIRST_BATCHES - LAST_BATCHES;
      for (int index = 0; index < batches.size(); index++) {
        if (skipped < 2 || index < FIRST_BATCHES || index >= FIRST_BATCHES + skipped) {
          out.line(
              "  batch %d of %d: %s"
                  .formatted(index + 1, batches.size(), members(batches.get(index).members())));
        } else if (index == FIRST_BATCHES) {
          out.line("  ... %d more batches".formatted(skipped));
        }
      }
      out.line("");
    }
  }

  /** Adds them under a key that Terraform does not use, unless there are none. */
  static void addTo(ObjectNode json, List<PlannedRollout> rollouts) {
    for (PlannedRollout rollout : rollouts) {
      ArrayNode batches =
          json.withArrayProperty("sutler_rollouts")
              .addObject()
              .put("name", rollout.name())
              .put("max_failures", rollout.maxFailures())
              .put("pause", pause(rollout.pause()).orElse(null))
              .putArray("batches");
      rollout.batches().forEach(batch -> batch.members().forEach(batches.addArray()::add));
    }
  }

  private static String summary(PlannedRollout rollout) {
    if (rollout.batches().size() == 1) {
      return "1 batch.";
    }
    String between = rollout.pause() instanceof BatchPause.Timed ? "a pause of %s" : "%s";
    return "%d batches%s. It stops %s."
        .formatted(
            rollout.batches().size(),
            pause(rollout.pause())
                .map(pause -> ", with " + between.formatted(pause) + " between them")
                .orElse(""),
            rollout.maxFailures() == 0
                ? "at the first failure"
                : "when more than %d %s failed"
                    .formatted(rollout.maxFailures(), rollout.maxFailures() == 1 ? "has" : "have"));
  }

  private static String members(List<String> members) {
    return TextBuilder.printable(
        members.size() <= MOST_MEMBERS
            ? String.join(", ", members)
            : "%s ... %s (%d in all)"
                .formatted(members.get(0), members.get(members.size() - 1), members.size()));
  }

  /** As it is written in a configuration. */
  private static Optional<String> pause(BatchPause pause) {
    if (pause instanceof BatchPause.Timed timed) {
      return Optional.of(
          timed.duration().toString().substring("PT".length()).toLowerCase(Locale.ROOT));
    }
    return pause instanceof BatchPause.Approval ? Optional.of("approval") : Optional.empty();
  }
}
