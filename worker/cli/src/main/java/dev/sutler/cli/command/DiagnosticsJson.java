package dev.sutler.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.diagnostic.UrlCredentials;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.syntax.Block;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Diagnostics in the format of Terraform's {@code validate -json}. */
public final class DiagnosticsJson {
  /** A generated file may be one line of megabytes, which no finding should repeat. */
  private static final int LONGEST_SNIPPET = 4096;

  private final Map<SourceFile, TreeMap<Integer, Integer>> byteOffsets = new HashMap<>();
  private final Map<SourceFile, NavigableMap<Integer, Block>> blocks = new HashMap<>();

  private DiagnosticsJson() {}

  public static ObjectNode of(Diagnostics found) {
    List<Diagnostic> all = found.toList();
    ObjectNode json =
        JsonOutput.object()
            .put("format_version", "1.0")
            .put("valid", !found.hasErrors())
            .put("error_count", found.errorCount())
            .put("warning_count", all.size() - found.errorCount());
    json.putArray("diagnostics").addAll(each(all));
    return json;
  }

  static List<ObjectNode> each(List<Diagnostic> diagnostics) {
    return diagnostics.stream().map(new DiagnosticsJson()::finding).toList();
  }

  private ObjectNode finding(Diagnostic diagnostic) {
    ObjectNode json =
        JsonOutput.object()
            .put("severity", diagnostic.isError() ? "error" : "warning")
            .put("summary", diagnostic.summary())
            .put("detail", diagnostic.detail());
    SourceRange range = diagnostic.range();
    if (range != null) {
      ObjectNode place = json.putObject("range").put("filename", range.file().name());
      place.set("start", position(range.file(), range.start()));
      place.set("end", position(range.file(), range.end()));
      SourceRange line = range.firstLine();
      // Only a range's first line is known to hold no secret.
      if (!diagnostic.confidential() && line.end() - line.start() <= LONGEST_SNIPPET) {
        json.set("snippet", snippet(range, line));
      }
    }
    return json;
  }

  private ObjectNode position(SourceFile file, int offset) {
    TreeMap<Integer, Integer> known =
        byteOffsets.computeIfAbsent(file, first -> new TreeMap<>(Map.of(0, 0)));
    Map.Entry<Integer, Integer> before = known.floorEntry(offset);
    int bytes = before.getValue() + bytes(file, before.getKey(), offset);
    known.put(offset, bytes);
    SourceRange point = file.range(offset, offset);
    return JsonOutput.object()
        .put("line", point.line())
        .put("column", point.column())
        .put("byte", bytes);
  }

  private ObjectNode snippet(SourceRange range, SourceRange line) {
    SourceFile file = range.file();
    ObjectNode json =
        JsonOutput.object()
            .put("context", enclosingBlock(range))
            .put("code", UrlCredentials.hiddenIn(line.text()))
            .put("start_line", range.line())
            .put(
                "highlight_start_offset",
                bytes(file, line.start(), Math.min(range.start(), line.end())))
            .put(
                "highlight_end_offset",
                bytes(file, line.start(), Math.min(range.end(), line.end())));
    json.putArray("values");
    return json;
  }

  private @Nullable String enclosingBlock(SourceRange range) {
    Map.Entry<Integer, Block> before =
        blocks
            .computeIfAbsent(range.file(), DiagnosticsJson::blocksByStart)
            .floorEntry(range.start());
    return before != null && range.start() < before.getValue().range().end()
        ? before.getValue().header().text()
        : null;
  }

  /** None for a file that is JSON or does not parse. */
  private static NavigableMap<Integer, Block> blocksByStart(SourceFile file) {
    TreeMap<Integer, Block> byStart = new TreeMap<>();
    if (!file.isJson()) {
      new Diagnostics()
          .attempt(() -> Parser.parseFile(file).blocks())
          .orElse(List.of())
          .forEach(block -> byStart.put(block.range().start(), block));
    }
    return byStart;
  }

  private static int bytes(SourceFile file, int from, int to) {
    return file.text().substring(from, to).getBytes(UTF_8).length;
  }
}
