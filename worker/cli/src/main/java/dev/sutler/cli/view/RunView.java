package dev.sutler.cli.view;

import dev.sutler.runtime.document.LogEntry;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.workflows.api.RunEnd;
import java.util.List;

/** One way of showing a run: as plain lines, as lines above a live table, or as JSON. */
public interface RunView {
  void introduce(RunRecord run);

  /** Shows the log's next entries. */
  void show(RunRecord run, List<LogEntry> entries);

  /** Whether it needs to {@link #recall} what another process has shown, to take over from it. */
  default boolean hasMemory() {
    return false;
  }

  /** Takes in an entry without showing it. What steps printed is not recalled. */
  default void recall(RunRecord run, LogEntry entry) {}

  /** Time has passed while the run is followed. */
  default void tick() {}

  /** The run waits for an answer that this command will not give. */
  default void awaitsAnswer(RunRecord run) {}

  /** A question is on the screen, or is no more. */
  default void prompting(boolean open) {}

  /** The run is no longer followed, whether or not it has ended. */
  default void leave() {}

  void showEnd(RunRecord run, RunEnd end);
}
