package dev.sutler.worker.progress;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.activities.plan.Change;
import dev.sutler.activities.plan.ChangeAction;
import dev.sutler.activities.plan.Counts;
import dev.sutler.activities.plan.OutputChange;
import dev.sutler.activities.plan.Plan;
import dev.sutler.activities.plan.Reason;
import dev.sutler.activities.render.PlanJson;
import dev.sutler.activities.render.StateJson;
import dev.sutler.activities.state.Output;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A plan, and what came of it, as Terraform's JSON messages. They hold no attribute's value. */
public final class PlanMessages {
  private PlanMessages() {}

  /** Its warnings, drift, changes, summary and outputs. */
  public static List<ObjectNode> of(Plan plan, Instant time) {
    List<ObjectNode> messages = new ArrayList<>();
    plan.warnings().forEach(text -> messages.addAll(Messages.diagnostics("warning", text, time)));
    plan.drift()
        .forEach(
            drift ->
                messages.add(
                    change("resource_drift", "Drift detected (%s)", drift.change(), time)));
    if (!plan.options().refreshOnly()) {
      plan.notableChanges()
          .forEach(change -> messages.add(change("planned_change", "Plan to %s", change, time)));
    }
    Counts counts = plan.counts();
    String text =
        "Plan: %d to add, %d to change, %d to destroy."
            .formatted(counts.added(), counts.changed(), counts.destroyed());
    messages.add(summary("plan", text, counts, imports(plan), time));
    if (!plan.outputChanges().isEmpty()) {
      ObjectNode message = Messages.of("outputs", time, "Outputs: " + plan.outputChanges().size());
      for (OutputChange change : plan.outputChanges()) {
        Output output = change.after() == null ? change.before() : change.after();
        message
            .withObjectProperty("outputs")
            .putObject(change.name())
            .put("sensitive", output != null && output.sensitive())
            .put("action", action(change.action()));
      }
      messages.add(message);
    }
    return messages;
  }

  public static long imports(Plan plan) {
    return plan.changes().stream().filter(change -> change.importKey() != null).count();
  }

  /** The counts of an operation, which is plan, apply or destroy. */
  public static ObjectNode summary(
      String operation, String text, Counts counts, long imports, Instant time) {
    ObjectNode message = Messages.of("change_summary", time, text);
    message
        .putObject("changes")
        .put("add", counts.added())
        .put("change", counts.changed())
        .put("import", imports)
        .put("remove", counts.destroyed())
        .put("action_invocation", 0)
        .put("operation", operation);
    return message;
  }

  /** The outputs after a run, without the values of those that are sensitive or are named. */
  public static ObjectNode outputs(Map<String, Output> outputs, Set<String> masked, Instant time) {
    ObjectNode json = StateJson.outputs(outputs);
    outputs.forEach(
        (name, output) -> {
          if (output.sensitive() || masked.contains(name)) {
            json.withObjectProperty(name).put("sensitive", true).remove("value");
          }
        });
    return Messages.of("outputs", time, "Outputs: " + outputs.size()).set("outputs", json);
  }

  private static ObjectNode change(String type, String wording, Change change, Instant time) {
    String action = action(change.action());
    if (change.action() == ChangeAction.NO_OP && change.matters()) {
      action = change.previousAddress() != null ? "move" : "import";
    }
    ObjectNode message =
        Messages.of(type, time, change.address() + ": " + wording.formatted(action));
    ObjectNode json = message.putObject("change");
    json.set("resource", Messages.resource(change.address()));
    if (change.previousAddress() != null) {
      json.set("previous_resource", Messages.resource(change.previousAddress()));
    }
    json.put("action", action);
    reason(change.reason()).ifPresent(reason -> json.put("reason", reason));
    return message;
  }

  private static String action(ChangeAction action) {
    return switch (action) {
      case NO_OP -> "noop";
      case FORGET -> "remove";
      case DELETE_THEN_CREATE, CREATE_THEN_DELETE -> "replace";
      case CREATE, READ, UPDATE, DELETE -> action.actions().get(0);
    };
  }

  /** Terraform words a replacement's reasons differently here than in a plan's JSON. */
  private static Optional<String> reason(Reason reason) {
    return switch (reason) {
      case TAINTED -> Optional.of("tainted");
      case REQUESTED -> Optional.of("requested");
      case CANNOT_UPDATE -> Optional.of("cannot_update");
      case TRIGGERED -> Optional.of("replace_triggered_by");
      case REPAIR -> Optional.of("repair");
      default -> PlanJson.actionReason(reason);
    };
  }
}
