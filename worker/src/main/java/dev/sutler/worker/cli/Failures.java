package dev.sutler.worker.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.store.StoreException;
import dev.sutler.client.RefusedException;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticRenderer;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.schemas.InvalidRequestException;
import dev.sutler.subscribers.cmdb.CmdbException;
import dev.sutler.worker.local.LocalStackException;
import dev.sutler.worker.progress.Messages;
import dev.sutler.worker.settings.Settings;
import dev.sutler.worker.settings.SettingsException;
import dev.sutler.worker.terminal.Invocation;
import dev.sutler.worker.terminal.Style;
import dev.sutler.worker.terminal.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** Tells the user what went wrong, never with a stack trace. */
final class Failures {
  private Failures() {}

  static void report(RuntimeException failure, Invocation invocation, Terminal terminal) {
    if (failure instanceof DiagnosticsException mistakes) {
      report(mistakes.diagnostics(), terminal);
    } else {
      terminal.notice(Style.BAD, "Error: " + describe(failure, invocation));
    }
  }

  static void report(RuntimeException failure, Invocation invocation, Messages messages) {
    if (failure instanceof DiagnosticsException mistakes) {
      report(mistakes.diagnostics(), messages);
    } else {
      messages.send(Messages.diagnostics("error", describe(failure, invocation), Instant.now()));
    }
  }

  static void report(List<Diagnostic> diagnostics, Context context) {
    if (context.messages() == null) {
      report(diagnostics, context.terminal());
    } else {
      report(diagnostics, context.messages());
    }
  }

  private static void report(List<Diagnostic> diagnostics, Messages messages) {
    for (JsonNode finding : FindingsJson.each(diagnostics)) {
      messages.send(Messages.diagnostic(finding, Instant.now()));
    }
  }

  static void report(List<Diagnostic> diagnostics, Terminal terminal) {
    if (!diagnostics.isEmpty()) {
      Style style = diagnostics.get(0).isError() ? Style.BAD : Style.CAUTION;
      terminal.notice(style, DiagnosticRenderer.render(diagnostics));
    }
  }

  private static String describe(RuntimeException failure, Invocation invocation) {
    if (failure instanceof StoreException.Unavailable || failure instanceof LocalStackException) {
      return Servers.fullDisk(Settings.home(invocation.environment()))
              .map(cause -> cause + " Make room, and try again.\n")
              .orElse("")
          + failure.getMessage();
    }
    return isForTheUser(failure)
        ? String.valueOf(failure.getMessage())
        : "Sutler failed unexpectedly: " + failure + saveTrace(failure, invocation);
  }

  private static boolean isForTheUser(RuntimeException failure) {
    return failure instanceof CommandException
        || failure instanceof SettingsException
        || failure instanceof InvalidRequestException
        || failure instanceof StoreException
        || failure instanceof CmdbException
        || failure instanceof Refusal
        || failure instanceof RefusedException;
  }

  /** Returns the sentence that says where the trace is, or nothing if it could not be saved. */
  private static String saveTrace(RuntimeException failure, Invocation invocation) {
    try {
      Path file = Settings.read(invocation.environment()).home().create().logs().resolve("cli.log");
      try (PrintWriter writer =
          new PrintWriter(Files.newBufferedWriter(file, StandardCharsets.UTF_8))) {
        failure.printStackTrace(writer);
      }
      return "\nThe details, for a bug report, are in " + file + ".";
    } catch (IOException | SettingsException e) {
      return "";
    }
  }
}
