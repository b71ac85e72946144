package dev.sutler.cli.progress;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.ChangeAction;
import dev.sutler.terraform.plan.ChangeCounts;
import dev.sutler.terraform.plan.ChangeReason;
import dev.sutler.terraform.plan.OutputChange;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.render.PlanJson;
import dev.sutler.terraform.render.StateJson;
import dev.sutler.terraform.state.OutputValue;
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
    plan.warnings()
        .forEach(text -> messages.addAll(JsonMessages.diagnostics("warning", text, time)));
    plan.drift()
        .forEach(
            drift ->
                messages.add(
                    change("resource_drift", "Drift detected (%s)", drift.change(), time)));
    if (!plan.options().refreshOnly()) {
      plan.notableChanges()
          .forEach(change -> messages.add(change("planned_change", "Plan to %s", change, time)));
    }
    ChangeCounts counts = plan.counts();
    String text =
        "Plan: %d to add, %d to change, %d to destroy."
            .formatted(counts.added(), counts.changed(), counts.destroyed());
    messages.add(summary("plan", text, counts, imports(plan), time));
    if (!plan.outputChanges().isEmpty()) {
      ObjectNode message =
          JsonMessages.of("outputs", time, "Outputs: " + plan.outputChanges().size());
      for (OutputChange change : plan.outputChanges()) {
        OutputValue output = change.after() == null ? change.before() : change.after();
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
      String operation, String text, ChangeCounts counts, long imports, Instant time) {
    ObjectNode message = JsonMessages.of("change_summary", time, text);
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
  public static ObjectNode outputs(
      Map<String, OutputValue> outputs, Set<String> masked, Instant time) {
    ObjectNode json = StateJson.outputs(outputs);
    outputs.forEach(
        (name, output) -> {
          if (output.sensitive() || masked.contains(name)) {
            json.withObjectProperty(name).put("sensitive", true).remove("value");
          }
        });
    return JsonMessages.of("outputs", time, "Outputs: " + outputs.size()).set("outputs", json);
  }

  private static ObjectNode change(String type, String wording, Change change, Instant time) {
    String action = action(change.action());
    if (change.action() == ChangeAction.NO_OP && change.matters()) {
      action = change.previousAddress() != null ? "move" : "import";
    }
    ObjectNode message =
        JsonMessages.of(type, time, change.address() + ": " + wording.formatted(action));
    ObjectNode json = message.putObject("change");
    json.set("resource", JsonMessages.resource(change.address()));
    if (change.previousAddress() != null) {
      json.set("previous_resource", JsonMessages.resource(change.previousAddress()));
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
  private static Optional<String> reason(ChangeReason reason) {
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
