package dev.sutler.subscribers.chat;

import static java.util.Objects.requireNonNull;

import dev.sutler.schemas.Detail;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.FailureReport;
import dev.sutler.schemas.FailureReport.FailedInstance;
import dev.sutler.schemas.StepSummary;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.subscribers.chat.ChatMessage.Tone;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a chat is told of failures: the first in full, a line for each other, and the remedy. */
final class FailureText {
  private FailureText() {}

  static ChatMessage ofRun(Event.Origin origin, Detail.RunEnded end, FailureReport failure) {
    List<FailedInstance> failed = failure.instances();
    String title = "%s: %s %s".formatted(origin.workspaceId(), end.kind(), end.status());
    ChatMessage message;
    if (failed.isEmpty()) {
      message = new ChatMessage(Tone.BAD, title).codeBlock("Error", end.error());
    } else {
      FailedInstance first = failed.get(0);
      message = new ChatMessage(Tone.BAD, title + " at " + some(first, failure.count()));
      addInFull(message, first);
      // The run's error begins with the first instance's, unless the run has one of its own.
      if (end.error() != null && !end.error().startsWith(first.address() + ": ")) {
        message.codeBlock("Error", end.error());
      }
      addOthers(message, "Also unfinished", failed, failure.count());
    }
    Remedies.ofRun(message, origin, failure);
    return message;
  }

  /** Several taints of one run. */
  static ChatMessage ofTaints(List<Event> taints) {
    WorkspaceId workspace = taints.get(0).origin().workspaceId();
    Detail.Taint taint = (Detail.Taint) taints.get(0).detail();
    List<FailedInstance> failed = taints.stream().map(FailureText::tainted).toList();
    ChatMessage message =
        new ChatMessage(
                Tone.BAD,
                "%s: %s %s tainted"
                    .formatted(
                        workspace,
                        some(failed.get(0), failed.size()),
                        failed.size() == 1 ? "is" : "are"))
            .history(taint.url());
    addInFull(message, failed.get(0));
    addOthers(message, "Also tainted", failed, failed.size());
    if (taint.failsRun() || taint.step() != null) {
      Remedies.repair(message, workspace);
    } else {
      Remedies.replace(message, workspace);
    }
    return message;
  }

  /** For a channel that asks for the events of steps. */
  static void addStep(ChatMessage message, WorkspaceId workspace, Detail.Step step) {
    message
        .fact("Host", step.host())
        .fact(
            "Step",
            name(new StepSummary(step.step(), step.provisioner(), step.hook(), step.label())))
        .fact("Cause", step.cause());
    if (step.failsRun() && step.hook()) {
      Remedies.rerunHook(message, workspace);
    } else if (step.failsRun()) {
      Remedies.repair(message, workspace);
    }
  }

  private static FailedInstance tainted(Event event) {
    Detail.Taint taint = (Detail.Taint) event.detail();
    StepSummary step =
        taint.step() == null
            ? null
            : new StepSummary(
                taint.step(), String.valueOf(taint.provisioner()), false, taint.label());
    return new FailedInstance(
        requireNonNull(event.subject()),
        true,
        false,
        taint.host(),
        step,
        taint.cause(),
        taint.output());
  }

  private static void addInFull(ChatMessage message, FailedInstance failed) {
    String status = failed.unconfirmed() ? " (unconfirmed)" : failed.tainted() ? " (tainted)" : "";
    message
        .fact("Instance", failed.address() + status)
        .fact("Host", failed.host())
        .fact("Step", name(failed.step()))
        .factOrCodeBlock("Cause", failed.cause())
        .codeBlockOfEnd("End of the output", failed.output());
  }

  private static void addOthers(
      ChatMessage message, String label, List<FailedInstance> failed, int count) {
    List<String> lines = failed.stream().skip(1).map(FailureText::line).toList();
    message.list(label, lines, count - 1, 2);
  }

  private static String line(FailedInstance failed) {
    StepSummary step = failed.step();
    return where(failed)
        + (step == null ? "" : (step.hook() ? ", " : ", step ") + number(step))
        + ": "
        + failed.cause();
  }

  private static String some(FailedInstance first, int count) {
    return where(first) + (count > 1 ? " and " + (count - 1) + " more" : "");
  }

  private static String where(FailedInstance failed) {
    return failed.address() + (failed.host() == null ? "" : " on " + failed.host());
  }

  private static @Nullable String name(@Nullable StepSummary step) {
    if (step == null) {
      return null;
    }
    return number(step)
        + (step.label() == null || step.label().isEmpty() ? "" : ": " + step.label());
  }

  private static String number(StepSummary step) {
    return "%s%d (%s)"
        .formatted(step.hook() ? "destroy hook " : "", step.number(), step.provisioner());
  }
}
