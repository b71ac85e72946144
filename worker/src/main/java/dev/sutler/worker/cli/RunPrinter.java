package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.journal.HistoryLinks;
import dev.sutler.activities.store.LogEntry;
import dev.sutler.activities.store.Logs;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.schemas.RunStatus;
import dev.sutler.worker.settings.Settings;
import dev.sutler.worker.terminal.Bookmark;
import dev.sutler.workflows.api.RunEnd;
import java.util.List;
import java.util.Objects;

/** Reads one run's log, and has a view show each entry once, even if another process takes over. */
final class RunPrinter {
  private final Control control;
  private final Bookmark bookmark;
  private final RunView view;
  private long position;
  private long recalled;

  /** With {@code following}, the run is open and is shown as it goes on. */
  RunPrinter(Context context, Control control, Settings servers, boolean following) {
    this.bookmark = context.invocation().bookmark();
    this.position =
        bookmark.earlier().map(Bookmark.Place::position).orElse(Bookmark.Place.NOTHING_SHOWN);
    this.control = control;
    HistoryLinks links =
        new HistoryLinks(servers.uiUrl().orElse(null), servers.temporalNamespace());
    RunView text = new TextView(context.terminal(), control, links);
    if (context.messages() != null) {
      this.view = new JsonView(context.messages(), control, links);
    } else {
      this.view =
          following && context.terminal().canRedraw() ? new LiveView(context, control, text) : text;
    }
  }

  RunView view() {
    return view;
  }

  /** Prints what has been logged since the last call, and returns whether there was anything. */
  boolean printNews(RunRecord run) {
    if (position == Bookmark.Place.NOTHING_SHOWN) {
      moveTo(run, 0, () -> view.introduce(run));
    }
    recall(run);
    long before = position;
    for (List<Logs.Line> page = control.log(run.id(), position);
        !page.isEmpty();
        page = control.log(run.id(), position)) {
      List<LogEntry> entries = page.stream().map(Logs.Line::entry).toList();
      moveTo(run, page.get(page.size() - 1).position(), () -> view.show(run, entries));
    }
    return position != before;
  }

  /** Prints the summary of a run that has ended, and returns whether it succeeded. */
  boolean printEnd(RunRecord run) {
    RunEnd end = Objects.requireNonNull(run.end());
    view.showEnd(run, end);
    return end.result().status() == RunStatus.SUCCEEDED;
  }

  private void recall(RunRecord run) {
    while (view.hasMemory() && recalled < position) {
      List<Logs.Line> page = control.progress(run.id(), recalled);
      page.stream()
          .filter(line -> line.position() <= position)
          .forEach(line -> view.recall(run, line.entry()));
      recalled = page.isEmpty() ? position : page.get(page.size() - 1).position();
    }
  }

  private void moveTo(RunRecord run, long next, Runnable printing) {
    bookmark.move(new Bookmark.Place(run.id(), next), printing);
    position = next;
    recalled = next;
  }
}
