package dev.sutler.worker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.worker.terminal.Style;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code sutler validate}. */
@Command(description = "Finds the mistakes that do not depend on variables' values or on state.")
final class ValidateCommand extends Action {
  @Option(names = "-json", description = "Print the findings in Terraform's JSON format.")
  boolean json;

  @Override
  int run(Context context) {
    Diagnostics found = new Diagnostics();
    found.collect(() -> found.addAll(new Folder(context).validate()));
    if (json) {
      JsonOutput.print(json(found), context.terminal());
    } else {
      Failures.report(found.toList(), context.terminal());
      if (!found.hasErrors()) {
        context.terminal().line(Style.GOOD, "The configuration is valid.");
      }
    }
    return found.hasErrors() ? FAILURE : SUCCESS;
  }

  private static ObjectNode json(Diagnostics found) {
    ObjectNode json =
        JsonOutput.object()
            .put("format_version", "1.0")
            .put("valid", !found.hasErrors())
            .put("error_count", found.errorCount())
            .put("warning_count", found.toList().size() - found.errorCount());
    ArrayNode list = json.putArray("diagnostics");
    for (Diagnostic diagnostic : found.toList()) {
      ObjectNode entry =
          list.addObject()
              .put("severity", diagnostic.isError() ? "error" : "warning")
              .put("summary", diagnostic.summary())
              .put("detail", diagnostic.detail());
      SourceRange range = diagnostic.range();
      if (range != null) {
        ObjectNode place = entry.putObject("range").put("filename", range.file().name());
        place.set("start", position(range.file(), range.start()));
        place.set("end", position(range.file(), range.end()));
      }
    }
    return json;
  }

  private static ObjectNode position(SourceFile file, int offset) {
    SourceRange point = file.range(offset, offset);
    return JsonOutput.object()
        .put("line", point.line())
        .put("column", point.column())
        .put("byte", file.text().substring(0, offset).getBytes(UTF_8).length);
  }
}
