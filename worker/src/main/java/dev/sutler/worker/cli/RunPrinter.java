package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.journal.HistoryLinks;
import dev.sutler.activities.output.Masker;
import dev.sutler.activities.render.PlanText;
import dev.sutler.activities.render.StateText;
import dev.sutler.activities.state.State;
import dev.sutler.activities.store.LogEntry;
import dev.sutler.activities.store.Logs;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import dev.sutler.worker.settings.Settings;
import dev.sutler.worker.terminal.Bookmark;
import dev.sutler.worker.terminal.Style;
import dev.sutler.worker.terminal.Terminal;
import dev.sutler.workflows.api.RunEnd;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Shows one run: its plan, each instance's progress and output, and how it ended. */
final class RunPrinter {
  private static final int TAINTED_NAMED = 20;

  private final Terminal terminal;
  private final Control control;
  private final HistoryLinks links;
  private final Bookmark bookmark;
  private long position;

  RunPrinter(Context context, Control control, Settings servers) {
    this.terminal = context.terminal();
    this.bookmark = context.invocation().bookmark();
    this.position =
        bookmark.earlier().map(Bookmark.Place::position).orElse(Bookmark.Place.NOTHING_SHOWN);
    this.control = control;
    this.links = new HistoryLinks(servers.uiUrl().orElse(null), servers.temporalNamespace());
  }

  /** Prints what has been logged since the last call, and returns whether there was anything. */
  boolean printNews(RunRecord run) {
    if (position == Bookmark.Place.NOTHING_SHOWN) {
      moveTo(run, 0, () -> introduce(run));
    }
    long before = position;
    for (List<Logs.Line> page = control.log(run.id(), position);
        !page.isEmpty();
        page = control.log(run.id(), position)) {
      List<Logs.Line> lines = page;
      moveTo(
          run,
          lines.get(lines.size() - 1).position(),
          () -> lines.forEach(line -> print(run, line.entry())));
    }
    return position != before;
  }

  /** Prints the summary of a run that has ended, and returns whether it succeeded. */
  boolean printEnd(RunRecord run) {
    RunEnd end = Objects.requireNonNull(run.end());
    RunResult result = end.result();
    if (result.status() == RunStatus.SUCCEEDED) {
      printSuccess(run.kind(), result);
    } else if (result.status() == RunStatus.REJECTED) {
      terminal.line(Style.CAUTION, "The plan was rejected, and nothing has changed.");
    } else {
      printFailure(run.kind(), end);
    }
    String link = links.to(run);
    if (link != null) {
      terminal.line(Style.FAINT, "\nIn the Temporal UI: ", link);
    }
    return result.status() == RunStatus.SUCCEEDED;
  }

  private void moveTo(RunRecord run, long next, Runnable printing) {
    bookmark.move(new Bookmark.Place(run.id(), next), printing);
    position = next;
  }

  // The link comes first too, for a run that is long enough to be watched there.
  private void introduce(RunRecord run) {
    terminal.line(Style.FAINT, "Stack %s, run %s".formatted(run.stack(), run.id()));
    String link = run.kind() == RunKind.PLAN ? null : links.to(run);
    terminal.line(Style.FAINT, link == null ? "" : link + "\n");
  }

  private void print(RunRecord run, LogEntry entry) {
    switch (entry.kind()) {
      case PLAN ->
          control
              .plan(run.id())
              .map(saved -> PlanText.render(saved.plan(), terminal.hasColour()))
              .ifPresent(text -> terminal.page(run.kind() == RunKind.PLAN ? text : text + "\n"));
      case PROGRESS -> printLines(Style.BOLD, entry);
      case OUTPUT -> printLines(Style.FAINT, entry);
      case WARNING -> printLines(Style.CAUTION, entry);
    }
  }

  // Every line says whose it is: instances interleave, and a host must not pass for Sutler.
  private void printLines(Style style, LogEntry entry) {
    String source = entry.provisioner() == null ? "" : " (" + entry.provisioner() + ")";
    String prefix = entry.address() == null ? "" : entry.address() + source + ": ";
    terminal.lines(style, prefix, entry.text());
  }

  private void printSuccess(RunKind kind, RunResult result) {
    if (kind == RunKind.PLAN) {
      return;
    }
    if (kind == RunKind.DESTROY) {
      terminal.line(
          Style.GOOD, "\nDestroy complete! Resources: %d destroyed.".formatted(result.destroyed()));
      return;
    }
    terminal.line(Style.GOOD, "\nApply complete! Resources: " + counts(result) + ".");
    State state = control.state(result.stack());
    // The outputs are today's, which an earlier run may not have left.
    boolean stillTrue =
        control
            .current(result.stack())
            .filter(run -> run.id().equals(result.runId()) || run.end() == null)
            .isPresent();
    if (stillTrue && !state.outputs().isEmpty()) {
      terminal.line(Style.GOOD, "\nOutputs:\n");
      // The run knew more secrets than the state has, such as those among its variables.
      Set<String> masked = new HashSet<>(result.outputs().keySet());
      masked.removeIf(name -> !String.valueOf(result.outputs().get(name)).contains(Masker.MASK));
      terminal.page(StateText.outputs(state, masked));
    }
  }

  private void printFailure(RunKind kind, RunEnd end) {
    RunResult result = end.result();
    String error = end.error();
    if (error != null) {
      terminal.notice("");
      // A mistake in the configuration comes rendered, with its own heading.
      terminal.notice(
          Style.BAD, error.matches("(?s)(Error|Warning): .*") ? error : "Error: " + error);
    }
    if (kind == RunKind.PLAN) {
      return;
    }
    String ending = result.status() == RunStatus.FAILED ? "failed" : "was " + result.status();
    terminal.line(Style.BAD, "\nThe %s %s. Resources: %s.".formatted(kind, ending, counts(result)));
    List<String> tainted = result.tainted();
    if (!tainted.isEmpty()) {
      terminal.line("Tainted, to be replaced by the next apply or mended by apply -repair:");
      tainted.stream().limit(TAINTED_NAMED).forEach(address -> terminal.line("  " + address));
      if (tainted.size() > TAINTED_NAMED) {
        terminal.line("  and more, which `sutler status` lists");
      }
    }
  }

  private static String counts(RunResult result) {
    return "%d added, %d changed, %d destroyed"
        .formatted(result.added(), result.changed(), result.destroyed());
  }
}
