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
    String stop =
        failure.rollouts().isEmpty()
            ? ""
            : "; " + RolloutMessages.stopped(failure.rollouts().get(0));
    ChatMessage message;
    if (failed.isEmpty()) {
      message = new ChatMessage(Tone.BAD, title + stop).codeBlock("Error", end.error());
    } else {
      FailedInstance first = failed.get(0);
      message = new ChatMessage(Tone.BAD, title + " at " + some(first, failure.count()) + stop);
      addInFull(message, first);
      // The run's error begins with the first instance's, unless the run has one of its own.
      if (end.error() != null && !end.error().startsWith(first.address() + ": ")) {
        message.codeBlock("Error", end.error());
      }
      addOthers(message, "Also unfinished", failed, failure.count());
    }
    RolloutMessages.addStops(message, failure.rollouts());
    Remedies.ofRun(message, origin, failure);
    return message;
  }

  /** Several taints of one run. */
  static ChatMessage ofTaints(List<Event> taints) {
    WorkspaceId workspace = taints.get(0).origin().workspaceId();
    Detail.Taint taint = (Detail.Taint) taints.get(0).detail();
    List<FailedInstance> failed = taints.stream().map(FailureText::tainted).toList();
    ChatMessage message = ofInstances(workspace, failed, "tainted").history(taint.url());
    if (taint.failsRun() || taint.step() != null) {
      Remedies.repair(message, workspace);
    } else {
      Remedies.replace(message, workspace);
    }
    return message;
  }

  /** Several instances that one run left outdated. */
  static ChatMessage ofOutdated(List<Event> events) {
    WorkspaceId workspace = events.get(0).origin().workspaceId();
    List<FailedInstance> failed = events.stream().map(FailureText::outdated).toList();
    ChatMessage message =
        ofInstances(workspace, failed, "outdated")
            .history(((Detail.Outdated) events.get(0).detail()).url());
    Remedies.repairOrApply(message, workspace);
    return message;
  }

  private static ChatMessage ofInstances(
      WorkspaceId workspace, List<FailedInstance> failed, String status) {
    String verb = failed.size() == 1 ? "is" : "are";
    ChatMessage message =
        new ChatMessage(
            Tone.BAD,
            "%s: %s %s %s".formatted(workspace, some(failed.get(0), failed.size()), verb, status));
    addInFull(message, failed.get(0));
    addOthers(message, "Also " + status, failed, failed.size());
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

  private static FailedInstance outdated(Event event) {
    Detail.Outdated outdated = (Detail.Outdated) event.detail();
    StepSummary step =
        outdated.step() == null
            ? null
            : new StepSummary(
                outdated.step(), String.valueOf(outdated.provisioner()), false, outdated.label());
    return new FailedInstance(
        requireNonNull(event.subject()),
        false,
        false,
        true,
        outdated.host(),
        step,
        outdated.cause(),
        outdated.output());
  }

  private static String status(FailedInstance failed) {
    if (failed.outdated()) {
      return " (kept, and outdated until its steps have run)";
    }
    return failed.unconfirmed() ? " (unconfirmed)" : failed.tainted() ? " (tainted)" : "";
  }

  private static void addInFull(ChatMessage message, FailedInstance failed) {
    message
        .fact("Instance", failed.address() + status(failed))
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
        + (failed.outdated() ? " (outdated)" : "")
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
