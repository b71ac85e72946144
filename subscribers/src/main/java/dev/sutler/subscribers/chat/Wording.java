package dev.sutler.subscribers.chat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.Names;
import dev.sutler.schemas.RunStatus;
import dev.sutler.subscribers.chat.Notice.Tone;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** What a chat is told about events. */
final class Wording {
  private static final Pattern SHELL_WORD = Pattern.compile("[\\w.:-]+");
  private static final int MOST_PAGES = 3;
  private static final int SUMMARY_LINE_SIZE = 300;

  /** Leaves room for the line that counts the rest. */
  private static final int PAGE_SIZE = Notice.PASSAGE_SIZE - 50;

  private Wording() {}

  /** Any event but a taint. */
  static Notice of(Event event) {
    String stack = event.origin().stack();
    Notice notice;
    if (event.detail() instanceof Detail.ApprovalRequested request) {
      notice = approval(stack, request);
    } else if (event.detail() instanceof Detail.RunEnded end) {
      notice = end(stack, end);
    } else {
      String what = event.type().toString().replaceFirst("sutler\\.", "").replace('.', ' ');
      notice = new Notice(Tone.NEUTRAL, stack + ": " + what).fact("Instance", event.subject());
      if (event.detail() instanceof Detail.RunStarted start) {
        notice.history(start.url());
      } else if (event.detail() instanceof Detail.Step step) {
        notice.fact("Step", step.step()).fact("Cause", step.cause());
      }
    }
    return withOrigin(notice, event);
  }

  /**
   * Several taints of one run: the first in full, and a line for each other.
   *
   * @param last whether the run's next taints will be left to the message of its end
   */
  static Notice ofTaints(List<Event> taints, boolean last) {
    Event first = taints.get(0);
    List<Event> others = taints.subList(1, taints.size());
    String title =
        first.subject()
            + (others.isEmpty() ? " is tainted" : " and " + others.size() + " more are tainted");
    Notice notice = taint(first.origin().stack(), title, first, (Detail.Taint) first.detail());
    list(
        notice,
        "Also tainted",
        others.stream()
            .map(it -> it.subject() + ": " + ((Detail.Taint) it.detail()).cause())
            .toList());
    return withOrigin(notice, first)
        .fact("Further taints", last ? "are listed when the run ends" : null);
  }

  /** Many notices as one: the most urgent in full, and the title of each other. */
  static Notice digest(List<Notice> notices) {
    Notice first = notices.get(0);
    Notice digest =
        new Notice(first.tone(), "%s (and %d more)".formatted(first.title(), notices.size() - 1))
            .history(first.link().orElse(null));
    digest.facts().addAll(first.facts());
    first.passages().stream()
        .filter(part -> !part.label().isEmpty())
        .forEach(digest.passages()::add);
    list(digest, "At the same time", notices.stream().skip(1).map(Notice::title).toList());
    return digest;
  }

  private static Notice taint(String stack, String title, Event event, Detail.Taint taint) {
    Notice notice =
        new Notice(Tone.BAD, stack + ": " + title)
            .fact("Instance", event.subject())
            .fact(
                "Step",
                taint.step() == null ? null : taint.step() + " (" + taint.provisioner() + ")")
            .fact("Exit code", taint.exitCode())
            .fact("Cause", taint.cause())
            .ending("End of the output", taint.output())
            .history(taint.url());
    return taint.byUser()
        ? notice.passage(
            "Replace it, from the configuration's folder", "sutler apply " + flag(stack))
        : withRepair(notice, stack);
  }

  private static Notice withRepair(Notice notice, String stack) {
    String request =
        JsonNodeFactory.instance.objectNode().put("stack", stack).put("repair", true).toString();
    return notice
        .passage("Repair, from the configuration's folder", "sutler apply -repair " + flag(stack))
        .passage(
            "Or, if a service started the stack",
            "temporal workflow execute --task-queue %s --type Apply --input %s"
                .formatted(Names.TASK_QUEUE, quoted(request)));
  }

  private static Notice approval(String stack, Detail.ApprovalRequested request) {
    String which = flag(stack) + " -plan-digest=" + quoted(request.planDigest());
    Notice notice =
        new Notice(Tone.QUESTION, "%s: %s waits for approval".formatted(stack, request.kind()))
            .fact(
                "Plan",
                "%d to add, %d to change, %d to destroy"
                    .formatted(request.added(), request.changed(), request.destroyed()))
            .history(request.url());
    // What would be destroyed is what must not be cut off.
    list(
        notice,
        "Changes",
        request.changes().stream()
            .sorted(Comparator.comparing(change -> !change.actions().contains("delete")))
            .map(change -> String.join("+", change.actions()) + " " + change.address())
            .toList());
    return notice
        .passage("Approve", "sutler approve " + which)
        .passage("Reject", "sutler reject " + which);
  }

  private static Notice end(String stack, Detail.RunEnded end) {
    Tone tone = end.status() == RunStatus.SUCCEEDED ? Tone.GOOD : Tone.BAD;
    boolean rejected = end.status() == RunStatus.REJECTED;
    Notice notice =
        new Notice(
                rejected ? Tone.NEUTRAL : tone,
                "%s: %s %s".formatted(stack, end.kind(), end.status()))
            .fact(
                "Result",
                "%d added, %d changed, %d destroyed"
                    .formatted(end.added(), end.changed(), end.destroyed()))
            .passage("Error", end.error())
            .history(end.url());
    Decision decision = end.decision();
    if (decision != null) {
      notice
          .fact(rejected ? "Rejected by" : "Approved by", decision.actor())
          .fact("Reason", decision.reason());
    }
    List<String> tainted = Objects.requireNonNullElse(end.tainted(), List.of());
    list(notice, "Tainted", tainted);
    return tainted.isEmpty() ? notice : withRepair(notice, stack);
  }

  private static Notice withOrigin(Notice notice, Event event) {
    return notice
        .fact("Run", event.origin().runId())
        .fact("Started by", event.origin().actor())
        .fact("Correlation id", event.origin().correlationId());
  }

  /** Adds as many whole lines as fit in a few passages, and counts the rest. */
  private static void list(Notice notice, String label, List<String> lines) {
    int next = 0;
    for (int page = 1; page <= MOST_PAGES && next < lines.size(); page++) {
      List<String> shown = new ArrayList<>();
      for (int used = 0; next < lines.size(); next++) {
        String line = Inert.line(lines.get(next), SUMMARY_LINE_SIZE);
        used += Inert.size(line) + 2;
        if (used > PAGE_SIZE) {
          break;
        }
        shown.add(line);
      }
      if (page == MOST_PAGES && next < lines.size()) {
        shown.add("and " + (lines.size() - next) + " more");
      }
      notice.passage(page == 1 ? label : "", String.join("\n", shown));
    }
  }

  private static String flag(String stack) {
    return "-stack=" + quoted(stack);
  }

  /** People paste these commands into a shell. */
  private static String quoted(String word) {
    return SHELL_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
