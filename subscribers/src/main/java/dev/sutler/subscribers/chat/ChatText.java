package dev.sutler.subscribers.chat;

import static dev.sutler.schemas.RepairAdvice.quoted;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.Names;
import dev.sutler.schemas.RepairAdvice;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.subscribers.chat.ChatMessage.Tone;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** What a chat is told about events. */
final class ChatText {
  private static final int MOST_PAGES = 3;
  private static final int SUMMARY_LINE_SIZE = 300;

  /** Leaves room for the line that counts the rest. */
  private static final int PAGE_SIZE = ChatMessage.CODE_BLOCK_SIZE - 50;

  private ChatText() {}

  /** Any event but a taint. */
  static ChatMessage of(Event event) {
    WorkspaceId workspace = event.origin().workspaceId();
    ChatMessage message;
    if (event.detail() instanceof Detail.ApprovalRequested request) {
      message = approval(workspace, request);
    } else if (event.detail() instanceof Detail.RunEnded end) {
      message = end(workspace, end);
    } else {
      String what = event.type().toString().replaceFirst("sutler\\.", "").replace('.', ' ');
      message =
          new ChatMessage(Tone.NEUTRAL, workspace + ": " + what).fact("Instance", event.subject());
      if (event.detail() instanceof Detail.RunStarted start) {
        message.history(start.url());
      } else if (event.detail() instanceof Detail.Step step) {
        message.fact("Step", step.step()).fact("Cause", step.cause());
      }
    }
    return withOrigin(message, event);
  }

  /**
   * Several taints of one run: the first in full, and a line for each other.
   *
   * @param last whether the run's next taints will be left to the message of its end
   */
  static ChatMessage ofTaints(List<Event> taints, boolean last) {
    Event first = taints.get(0);
    List<Event> others = taints.subList(1, taints.size());
    String title =
        first.subject()
            + (others.isEmpty() ? " is tainted" : " and " + others.size() + " more are tainted");
    ChatMessage message =
        taint(first.origin().workspaceId(), title, first, (Detail.Taint) first.detail());
    list(
        message,
        "Also tainted",
        others.stream()
            .map(it -> it.subject() + ": " + ((Detail.Taint) it.detail()).cause())
            .toList());
    return withOrigin(message, first)
        .fact("Further taints", last ? "are listed when the run ends" : null);
  }

  /** Many messages as one: the most urgent in full, and the title of each other. */
  static ChatMessage digest(List<ChatMessage> messages) {
    ChatMessage first = messages.get(0);
    ChatMessage digest =
        new ChatMessage(
                first.tone(), "%s (and %d more)".formatted(first.title(), messages.size() - 1))
            .history(first.link().orElse(null));
    digest.facts().addAll(first.facts());
    first.codeBlocks().stream()
        .filter(part -> !part.label().isEmpty())
        .forEach(digest.codeBlocks()::add);
    list(digest, "At the same time", messages.stream().skip(1).map(ChatMessage::title).toList());
    return digest;
  }

  private static ChatMessage taint(
      WorkspaceId workspace, String title, Event event, Detail.Taint taint) {
    ChatMessage message =
        new ChatMessage(Tone.BAD, workspace + ": " + title)
            .fact("Instance", event.subject())
            .fact(
                "Step",
                taint.step() == null ? null : taint.step() + " (" + taint.provisioner() + ")")
            .fact("Exit code", taint.exitCode())
            .fact("Cause", taint.cause())
            .codeBlockOfEnd("End of the output", taint.output())
            .history(taint.url());
    return taint.byUser()
        ? message.codeBlock(
            "Replace it, from the configuration's folder",
            "sutler apply " + stackFlag(workspace) + workspaceFlag(workspace))
        : withRepair(message, workspace);
  }

  private static ChatMessage withRepair(ChatMessage message, WorkspaceId workspace) {
    String request =
        JsonNodeFactory.instance
            .objectNode()
            .put("stack", workspace.stack())
            .put("workspace", workspace.name())
            .put("repair", true)
            .toString();
    return message
        .codeBlock("Repair", RepairAdvice.command(workspace))
        .codeBlock(
            "Or, as a request",
            "temporal workflow execute --task-queue %s --type Apply --input %s"
                .formatted(Names.TASK_QUEUE, quoted(request)));
  }

  private static ChatMessage approval(WorkspaceId workspace, Detail.ApprovalRequested request) {
    String which =
        stackFlag(workspace)
            + " -plan-digest="
            + quoted(request.planDigest())
            + workspaceFlag(workspace);
    ChatMessage message =
        new ChatMessage(
                Tone.QUESTION, "%s: %s waits for approval".formatted(workspace, request.kind()))
            .fact(
                "Plan",
                "%d to add, %d to change, %d to destroy"
                    .formatted(request.added(), request.changed(), request.destroyed()))
            .history(request.url());
    // What would be destroyed is what must not be cut off.
    list(
        message,
        "Changes",
        request.changes().stream()
            .sorted(Comparator.comparing(change -> !change.actions().contains("delete")))
            .map(change -> String.join("+", change.actions()) + " " + change.address())
            .toList());
    return message
        .codeBlock("Approve", "sutler approve " + which)
        .codeBlock("Reject", "sutler reject " + which);
  }

  private static ChatMessage end(WorkspaceId workspace, Detail.RunEnded end) {
    Tone tone = end.status() == RunStatus.SUCCEEDED ? Tone.GOOD : Tone.BAD;
    boolean rejected = end.status() == RunStatus.REJECTED;
    ChatMessage message =
        new ChatMessage(
                rejected ? Tone.NEUTRAL : tone,
                "%s: %s %s".formatted(workspace, end.kind(), end.status()))
            .fact(
                "Result",
                "%d added, %d changed, %d destroyed"
                    .formatted(end.added(), end.changed(), end.destroyed()))
            .codeBlock("Error", end.error())
            .history(end.url());
    Decision decision = end.decision();
    if (decision != null) {
      message
          .fact(rejected ? "Rejected by" : "Approved by", decision.actor())
          .fact("Reason", decision.reason());
    }
    List<String> tainted = Objects.requireNonNullElse(end.tainted(), List.of());
    list(message, "Tainted", tainted);
    return tainted.isEmpty() ? message : withRepair(message, workspace);
  }

  private static ChatMessage withOrigin(ChatMessage message, Event event) {
    return message
        .fact("Run", event.origin().runId())
        .fact("Started by", event.origin().actor())
        .fact("Correlation id", event.origin().correlationId());
  }

  /** Adds as many whole lines as fit in a few code blocks, and counts the rest. */
  private static void list(ChatMessage message, String label, List<String> lines) {
    int next = 0;
    for (int page = 1; page <= MOST_PAGES && next < lines.size(); page++) {
      List<String> shown = new ArrayList<>();
      for (int used = 0; next < lines.size(); next++) {
        String line = ChatEscaping.line(lines.get(next), SUMMARY_LINE_SIZE);
        used += ChatEscaping.size(line) + 2;
        if (used > PAGE_SIZE) {
          break;
        }
        shown.add(line);
      }
      if (page == MOST_PAGES && next < lines.size()) {
        shown.add("and " + (lines.size() - next) + " more");
      }
      message.codeBlock(page == 1 ? label : "", String.join("\n", shown));
    }
  }

  private static String stackFlag(WorkspaceId workspace) {
    return "-stack=" + quoted(workspace.stack());
  }

  /** Also for the default, as the reader's folder may have another one selected. */
  private static String workspaceFlag(WorkspaceId workspace) {
    return " -workspace=" + quoted(workspace.name());
  }
}
