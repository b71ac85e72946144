package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.store.LogEntry;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.schemas.RunKind;
import dev.sutler.worker.progress.Board;
import dev.sutler.worker.progress.ProgressTable;
import dev.sutler.worker.terminal.Footer;
import dev.sutler.worker.terminal.Terminal;
import dev.sutler.worker.terminal.Window;
import dev.sutler.workflows.api.RunEnd;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run on a terminal: its plain lines scroll above a table of its instances. */
final class LiveView implements RunView {
  private final Terminal terminal;
  private final Control control;
  private final RunView text;
  private final Board board = new Board();
  private volatile @Nullable Window window;

  LiveView(Context context, Control control, RunView text) {
    this.terminal = context.terminal();
    this.control = control;
    this.text = text;
    context.invocation().interrupts().onResize(size -> window = size);
  }

  /** Takes one entry of a run's log onto a board. */
  static void note(Board board, Control control, RunRecord run, LogEntry entry) {
    if (entry.kind() == LogEntry.Kind.PLAN && run.kind() != RunKind.PLAN) {
      control.plan(run.id()).ifPresent(saved -> board.expect(saved.plan()));
    }
    board.add(entry);
  }

  @Override
  public void introduce(RunRecord run) {
    text.introduce(run);
  }

  @Override
  public void show(RunRecord run, List<LogEntry> entries) {
    terminal.redraw(
        () -> {
          text.show(run, entries);
          entries.forEach(entry -> recall(run, entry));
        },
        this::table);
  }

  @Override
  public boolean hasMemory() {
    return true;
  }

  @Override
  public void recall(RunRecord run, LogEntry entry) {
    note(board, control, run, entry);
  }

  @Override
  public void tick() {
    terminal.redraw(() -> {}, this::table);
  }

  @Override
  public void leave() {
    terminal.redraw(() -> {}, List::of);
  }

  @Override
  public void showEnd(RunRecord run, RunEnd end) {
    text.showEnd(run, end);
  }

  /**
   * Half of the window is left to the log, and the last column, where terminals differ, is unused.
   */
  private List<Footer.Line> table() {
    Window size = window;
    return size == null || size.rows() < 3 || !board.hasBegun()
        ? List.of()
        : ProgressTable.render(board, Instant.now(), size.columns() - 1, size.rows() / 2);
  }
}
