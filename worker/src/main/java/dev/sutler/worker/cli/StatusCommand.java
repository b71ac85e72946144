package dev.sutler.worker.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.activities.control.Control;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.StepRecord;
import dev.sutler.activities.store.Logs;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.worker.progress.Board;
import dev.sutler.worker.progress.ProgressTable;
import dev.sutler.worker.terminal.Style;
import dev.sutler.worker.terminal.Table;
import dev.sutler.worker.terminal.Terminal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sutler status}. */
@Command(description = "Also shows the stack's open run, or else its latest. Needs no server.")
final class StatusCommand extends Action {
  private static final int LINES_ON_A_TERMINAL = 20;

  @Mixin final StackFlag stack = new StackFlag();

  @Option(names = "-json", order = 1, description = "Print a JSON object.")
  boolean json;

  @Override
  int run(Context context) {
    String name = stack.forReading(context);
    try (Control control = context.openControl()) {
      Optional<RunRecord> run = control.current(name);
      List<Instance> instances = control.state(name).instances();
      if (json) {
        JsonOutput.print(json(name, run, instances), context.terminal());
      } else if (run.isEmpty() && instances.isEmpty()) {
        context.terminal().line("The stack is empty, and has had no run.");
      } else {
        print(name, run, instances, context.terminal());
        run.ifPresent(found -> printProgress(context, control, found));
      }
    }
    return SUCCESS;
  }

  private static void print(
      String name, Optional<RunRecord> run, List<Instance> instances, Terminal terminal) {
    terminal.line(Style.BOLD, "Stack " + name);
    run.ifPresent(
        found -> terminal.line("Run %s: %s".formatted(found.id(), RunsCommand.standing(found))));
    if (instances.isEmpty()) {
      terminal.line("\nIt has no instances.");
      return;
    }
    Table table = new Table().row("INSTANCE", "STATUS", "STEPS");
    for (Instance instance : instances) {
      List<String> steps =
          instance.provisioning().steps().stream().map(StatusCommand::text).toList();
      String deposed = instance.deposedKey() == null ? "" : " (deposed)";
      table.row(
          instance.address() + deposed,
          instance.status().toString(),
          steps.isEmpty() ? "" : steps.get(0));
      steps.stream().skip(1).forEach(step -> table.row("", "", step));
    }
    terminal.line("\n" + table);
  }

  /** The table that following the run shows. It comes last, where it does not scroll away. */
  private static void printProgress(Context context, Control control, RunRecord run) {
    Board board = new Board();
    for (List<Logs.Line> page = control.progress(run.id(), 0);
        !page.isEmpty();
        page = control.progress(run.id(), page.get(page.size() - 1).position())) {
      page.forEach(line -> LiveView.note(board, control, run, line.entry()));
    }
    if (!board.hasBegun()) {
      return;
    }
    Optional.ofNullable(run.endedAt()).ifPresent(board::end);
    Terminal terminal = context.terminal();
    terminal.line("\nIn this %s:".formatted(run.kind()));
    int height = context.invocation().isTerminal() ? LINES_ON_A_TERMINAL : Integer.MAX_VALUE;
    ProgressTable.render(board, Instant.now(), Integer.MAX_VALUE, height).forEach(terminal::line);
  }

  private static String text(StepRecord step) {
    String attempts = step.attempts() > 1 ? " after " + step.attempts() + " attempts" : "";
    return "%d. %s %s%s".formatted(step.number(), step.provisioner(), step.outcome(), attempts);
  }

  private static ObjectNode json(String name, Optional<RunRecord> run, List<Instance> instances) {
    ObjectNode json = JsonOutput.object().put("stack", name).putNull("run");
    run.ifPresent(found -> json.set("run", RunsCommand.json(found)));
    ArrayNode list = json.putArray("instances");
    for (Instance instance : instances) {
      ArrayNode steps =
          list.addObject()
              .put("address", instance.address().toString())
              .put("instanceId", instance.id())
              .put("status", instance.status().toString())
              .put("deposed", instance.deposedKey() != null)
              .putArray("steps");
      for (StepRecord step : instance.provisioning().steps()) {
        steps
            .addObject()
            .put("step", step.number())
            .put("provisioner", step.provisioner())
            .put("outcome", step.outcome().toString())
            .put("attempts", step.attempts());
      }
    }
    return json;
  }
}
