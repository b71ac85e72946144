package dev.sutler.cli.view;

import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.ServerLocator;
import dev.sutler.cli.terminal.LogPosition;
import dev.sutler.runtime.document.LogEntry;
import dev.sutler.runtime.document.LogLine;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.service.RunService;
import dev.sutler.runtime.transaction.HistoryLinks;
import dev.sutler.schemas.RunStatus;
import dev.sutler.server.settings.Settings;
import dev.sutler.workflows.api.RunEnd;
import java.util.List;
import java.util.Objects;

/** Reads one run's log, and has a view show each entry once, even if another process takes over. */
public final class RunPrinter {

  private final RunService runs;
  private final LogPosition logPosition;
  private final RunView view;
  private long position;
  private long recalled;

  /** With {@code following}, the run is open and is shown as it goes on. */
  public RunPrinter(CommandContext context, Settings servers, boolean following) {
    this.logPosition = context.invocation().logPosition();
    this.position =
        logPosition
            .earlier()
            .map(LogPosition.Place::position)
            .orElse(LogPosition.Place.NOTHING_SHOWN);

    this.runs = context.runs();
    HistoryLinks links = ServerLocator.links(context, servers);
    RunView text = new TextView(context.terminal(), context, links);
    if (context.messages() != null) {
      this.view = new JsonView(context.messages(), context, links);
    } else {
      this.view = following && context.terminal().canRedraw() ? new LiveView(context, text) : text;
    }
  }

  public RunView view() {
    return view;
  }

  /** Prints what has been logged since the last call, and returns whether there was anything. */
  public boolean printNews(RunRecord run) {
    if (position == LogPosition.Place.NOTHING_SHOWN) {
      moveTo(run, 0, () -> view.introduce(run));
    }
    recall(run);
    long before = position;
    for (List<LogLine> page = runs.log(run.id(), position);
        !page.isEmpty();
        page = runs.log(run.id(), position)) {
      List<LogEntry> entries = page.stream().map(LogLine::entry).toList();
      if (entries.stream().anyMatch(entry -> entry.kind() == LogEntry.Kind.PLAN)) {
        logPosition.handBackIfLarge(() -> runs.planSize(run.id()));
      }
      moveTo(run, page.get(page.size() - 1).position(), () -> view.show(run, entries));
    }
    return position != before;
  }

  /** Prints the summary of a run that has ended, and returns whether it succeeded. */
  public boolean printEnd(RunRecord run) {
    RunEnd end = Objects.requireNonNull(run.end());
    view.showEnd(run, end);
    return end.result().status() == RunStatus.SUCCEEDED;
  }

  private void recall(RunRecord run) {
    while (view.hasMemory() && recalled < position) {
      List<LogLine> page = runs.progress(run.id(), recalled);
      page.stream()
          .filter(line -> line.position() <= position)
          .forEach(line -> view.recall(run, line.entry()));
      recalled = page.isEmpty() ? position : page.get(page.size() - 1).position();
    }
  }

  private void moveTo(RunRecord run, long next, Runnable printing) {
    logPosition.move(new LogPosition.Place(run.id(), next), printing);
    position = next;
    recalled = next;
  }
}
