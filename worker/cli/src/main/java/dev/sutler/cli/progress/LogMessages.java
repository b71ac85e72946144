package dev.sutler.cli.progress;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.runtime.document.LogEntry;
import dev.sutler.runtime.document.Milestone;
import dev.sutler.runtime.document.RolloutMilestone;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a run's log into JSON messages. As in Terraform, an instance's steps come between its
 * {@code apply_start} and its {@code apply_complete}, so it must be given every entry, in order.
 */
public final class LogMessages {
  private final Map<Integer, Open> open = new HashMap<>();

  /** An operation that has begun and not ended. */
  private static final class Open {
    final Instant began;
    final ObjectNode resource;
    @Nullable String id;
    Milestone.@Nullable Position step;

    Open(Instant began, String address) {
      this.began = began;
      this.resource = JsonMessages.resource(address);
    }
  }

  /** The messages for the next entry, which is not the plan's. */
  public List<ObjectNode> of(LogEntry entry) {
    String address = entry.address();
    Milestone milestone = entry.milestone();
    if (entry.kind() == LogEntry.Kind.WARNING) {
      return JsonMessages.diagnostics("warning", entry.text(), entry.time());
    }
    if (address != null && entry.kind() == LogEntry.Kind.OUTPUT) {
      return output(entry, JsonMessages.resource(address));
    }
    if (entry.rollout() != null) {
      return List.of(rollout(entry, entry.rollout()));
    }
    if (address == null || milestone == null) {
      return List.of(message("log", entry, entry.text()));
    }
    List<ObjectNode> messages = new ArrayList<>();
    Open operation = open.get(milestone.operation());
    if (operation == null) {
      operation = new Open(entry.time(), address);
      open.put(milestone.operation(), operation);
      messages.add(apply("apply_start", entry, milestone, operation));
    }
    operation.id = milestone.id() == null ? operation.id : milestone.id();
    operation.step = milestone.step() == null ? operation.step : milestone.step();
    messages.addAll(following(entry, milestone, operation));
    return messages;
  }

  private List<ObjectNode> following(LogEntry entry, Milestone milestone, Open operation) {
    return switch (milestone.what()) {
      case CALLED, UPLOADING -> List.of();
      case CREATED, WAITING -> List.of(message("log", entry, entry.text()));
      case STEP_STARTED -> List.of(step("provision_start", entry, entry.text(), operation));
      case STEP_SUCCEEDED -> List.of(succeeded(entry, operation));
      case STEP_SKIPPED -> {
        ObjectNode message = step("provision_complete", entry, entry.text(), operation);
        message.withObjectProperty("hook").put("skipped", true);
        yield List.of(message);
      }
      case STEP_RETRYING -> List.of(step("provision_retry", entry, entry.text(), operation));
      case STEP_FAILED -> List.of(step("provision_errored", entry, entry.text(), operation));
      case DONE -> {
        ObjectNode end = end("apply_complete", entry, milestone, operation);
        yield milestone.step() == null ? List.of(end) : List.of(succeeded(entry, operation), end);
      }
      case FAILED -> List.of(end("apply_errored", entry, milestone, operation));
      case TAINTED, OUTDATED, UNCONFIRMED -> {
        ObjectNode end = end("apply_errored", entry, milestone, operation);
        end.withObjectProperty("hook")
            .put("status", milestone.what().name().toLowerCase(Locale.ROOT));
        yield List.of(end);
      }
    };
  }

  private ObjectNode end(String type, LogEntry entry, Milestone milestone, Open operation) {
    open.remove(milestone.operation());
    ObjectNode message = apply(type, entry, milestone, operation);
    ObjectNode hook = message.withObjectProperty("hook");
    if (operation.id != null) {
      hook.put("id_key", "id").put("id_value", operation.id);
    }
    hook.put(
        "elapsed_seconds",
        Math.max(0, Duration.between(operation.began, entry.time()).toSeconds()));
    return message;
  }

  private static ObjectNode apply(
      String type, LogEntry entry, Milestone milestone, Open operation) {
    String action =
        switch (milestone.kind()) {
          case CREATE -> "create";
          case UPDATE, REPAIR, RERUN -> "update";
          case READ -> "read";
          case DESTROY -> "delete";
          case CHECK, DISCARD -> "noop";
        };
    // A destroy or a repair begins with a step, whose words are for the step's own message.
    boolean atStep = type.equals("apply_start") && milestone.step() != null;
    ObjectNode message =
        message(
            type,
            entry,
            atStep
                ? "Starting to " + action + "..."
                : entry.text().isEmpty() ? "Stopped." : entry.text());
    message.putObject("hook").<ObjectNode>set("resource", operation.resource).put("action", action);
    return message;
  }

  private static ObjectNode rollout(LogEntry entry, RolloutMilestone milestone) {
    String type =
        switch (milestone.what()) {
          case BATCH_STARTED -> "rollout_batch_start";
          case BATCH_COMPLETED -> "rollout_batch_complete";
          case PAUSED -> "rollout_paused";
          case STOPPED -> "rollout_stopped";
        };
    ObjectNode message = message(type, entry, entry.text());
    ObjectNode rollout =
        message
            .putObject("rollout")
            .put("name", milestone.name())
            .put("batch", milestone.batch())
            .put("batches", milestone.batches())
            .put("failed", milestone.failed());
    milestone.members().forEach(rollout.putArray("members")::add);
    if (milestone.until() != null) {
      rollout.put("until", milestone.until().toString());
    }
    return message;
  }

  private static ObjectNode succeeded(LogEntry entry, Open operation) {
    return step("provision_complete", entry, "The step succeeded.", operation);
  }

  private static ObjectNode step(String type, LogEntry entry, String text, Open operation) {
    ObjectNode message = message(type, entry, text);
    ObjectNode hook = message.putObject("hook").set("resource", operation.resource);
    Milestone.Position step = operation.step;
    if (step != null) {
      hook.put("provisioner", step.provisioner())
          .put("step", step.number())
          .put("steps", step.last())
          .put("attempt", step.attempt())
          .put("attempts", step.attempts());
    }
    return message;
  }

  private static List<ObjectNode> output(LogEntry entry, ObjectNode resource) {
    List<ObjectNode> messages = new ArrayList<>();
    for (String line : entry.text().split("\n", -1)) {
      ObjectNode message =
          message("provision_progress", entry, "(" + entry.provisioner() + "): " + line);
      message
          .putObject("hook")
          .<ObjectNode>set("resource", resource)
          .put("provisioner", entry.provisioner())
          .put("output", line);
      messages.add(message);
    }
    return messages;
  }

  private static ObjectNode message(String type, LogEntry entry, String text) {
    return JsonMessages.of(
        type, entry.time(), entry.address() == null ? text : entry.address() + ": " + text);
  }
}
