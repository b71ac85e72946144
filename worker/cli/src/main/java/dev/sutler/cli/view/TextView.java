package dev.sutler.cli.view;

import dev.sutler.cli.terminal.Terminal;
import dev.sutler.cli.terminal.TextStyle;
import dev.sutler.runtime.document.LogEntry;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.service.Services;
import dev.sutler.runtime.transaction.HistoryLinks;
import dev.sutler.schemas.RepairAdvice;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.render.PlanText;
import dev.sutler.terraform.render.StateText;
import dev.sutler.workflows.api.RunEnd;
import java.util.List;
import java.util.Optional;

/** A run in plain lines: its plan, each instance's progress and output, and how it ended. */
record TextView(Terminal terminal, Services services, HistoryLinks links) implements RunView {
  private static final int TAINTED_NAMED = 20;

  @Override
  public void show(RunRecord run, List<LogEntry> entries) {
    entries.forEach(entry -> print(run, entry));
  }

  @Override
  public void showEnd(RunRecord run, RunEnd end) {
    RunResult result = end.result();
    if (result.status() == RunStatus.SUCCEEDED) {
      printSuccess(run.kind(), result);
    } else if (result.status() == RunStatus.REJECTED) {
      terminal.line(TextStyle.CAUTION, "The plan was rejected, and nothing has changed.");
    } else {
      printFailure(run.kind(), end);
    }
    String link = links.to(run);
    if (link != null) {
      terminal.line(TextStyle.FAINT, "\nIn the Temporal UI: ", link);
    }
  }

  // The link comes first too, for a run that is long enough to be watched there.
  @Override
  public void introduce(RunRecord run) {
    terminal.line(TextStyle.FAINT, "Stack %s, run %s".formatted(run.workspaceId(), run.id()));
    String link = run.kind() == RunKind.PLAN ? null : links.to(run);
    terminal.line(TextStyle.FAINT, link == null ? "" : link + "\n");
  }

  private void print(RunRecord run, LogEntry entry) {
    switch (entry.kind()) {
      case PLAN ->
          services
              .runs()
              .plan(run.id())
              .map(saved -> PlanText.render(saved.plan(), run.workspaceId(), terminal.hasColour()))
              .ifPresent(text -> terminal.page(run.kind() == RunKind.PLAN ? text : text + "\n"));
      case PROGRESS -> {
        if (!entry.text().isEmpty()) {
          printLines(TextStyle.BOLD, entry);
        }
      }
      case OUTPUT -> printLines(TextStyle.FAINT, entry);
      case WARNING -> printLines(TextStyle.CAUTION, entry);
    }
  }

  // Every line says whose it is: instances interleave, and a host must not pass for Sutler.
  private void printLines(TextStyle style, LogEntry entry) {
    String source = entry.provisioner() == null ? "" : " (" + entry.provisioner() + ")";
    String prefix = entry.address() == null ? "" : entry.address() + source + ": ";
    terminal.lines(style, prefix, entry.text());
  }

  private void printSuccess(RunKind kind, RunResult result) {
    if (kind == RunKind.PLAN) {
      return;
    }
    // Read before anything is printed, as an outage of the store has this called again.
    Optional<RunOutputs> left =
        kind == RunKind.DESTROY ? Optional.empty() : RunOutputs.of(services, result);
    terminal.line(TextStyle.GOOD, "\n" + completion(kind, result));
    left.filter(outputs -> !outputs.state().outputs().isEmpty())
        .ifPresent(
            outputs -> {
              terminal.line(TextStyle.GOOD, "\nOutputs:\n");
              terminal.page(StateText.outputs(outputs.state(), outputs.masked()));
            });
  }

  private void printFailure(RunKind kind, RunEnd end) {
    RunResult result = end.result();
    String error = end.error();
    if (error != null) {
      terminal.notice("");
      // A mistake in the configuration comes rendered, with its own heading.
      terminal.notice(
          TextStyle.BAD, error.matches("(?s)(Error|Warning): .*") ? error : "Error: " + error);
    }
    if (kind == RunKind.PLAN) {
      return;
    }
    String ending = result.status() == RunStatus.FAILED ? "failed" : "was " + result.status();
    terminal.line(
        TextStyle.BAD, "\nThe %s %s. Resources: %s.".formatted(kind, ending, counts(result)));
    List<String> tainted = result.tainted();
    if (!tainted.isEmpty()) {
      terminal.line(
          "Tainted, to be replaced by the next apply or mended by `%s`:"
              .formatted(
                  RepairAdvice.command(new WorkspaceId(result.stack(), result.workspace()))));
      tainted.stream().limit(TAINTED_NAMED).forEach(address -> terminal.line("  " + address));
      if (tainted.size() > TAINTED_NAMED) {
        terminal.line("  and more, which `sutler status` lists");
      }
    }
  }

  /** The sentence that ends an apply or a destroy which has succeeded. */
  static String completion(RunKind kind, RunResult result) {
    return kind == RunKind.DESTROY
        ? "Destroy complete! Resources: %d destroyed.".formatted(result.destroyed())
        : "Apply complete! Resources: " + counts(result) + ".";
  }

  private static String counts(RunResult result) {
    return "%d added, %d changed, %d destroyed"
        .formatted(result.added(), result.changed(), result.destroyed());
  }
}
