package dev.sutler.workflows;

import dev.sutler.workflows.api.InstanceWork;
import io.temporal.workflow.Workflow;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps a table in the Temporal UI of what each instance of a batch is doing. */
final class BatchDisplay {

  private static final int LONGEST_CELL = 160;

  private final Map<Integer, String> rows = new LinkedHashMap<>();

  BatchDisplay(List<InstanceWork> instances) {
    instances.forEach(work -> rows.put(work.operation(), row(work, "queued")));
  }

  void show(InstanceWork work, String state) {
    rows.put(work.operation(), row(work, state));
    Workflow.setCurrentDetails(
        "| Instance | State |\n| --- | --- |\n" + String.join("\n", rows.values()));
  }

  private static String row(InstanceWork work, String state) {
    return "| " + cell(work.address()) + " | " + cell(state) + " |";
  }

  /** Code, so that nothing in an address or a command is taken for Markdown. */
  private static String cell(String text) {
    String line = text.lines().findFirst().orElse("");
    String shown = line.length() > LONGEST_CELL ? line.substring(0, LONGEST_CELL) + "..." : line;
    return "`" + shown.replace('`', '\'').replace("|", "\\|") + "`";
  }
}
