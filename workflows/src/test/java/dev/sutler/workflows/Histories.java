package dev.sutler.workflows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.schemas.Json;
import io.temporal.common.WorkflowExecutionHistory;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** A file of recorded histories: those of one run and its children, one JSON object a line. */
final class Histories {
  /** Every recorded run has this id, of which its children's ids are made. */
  static final String RUN_ID = "run";

  private Histories() {}

  /** The files of all versions. */
  static List<Path> files() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("../acceptance/fixtures"))) {
      return files.filter(file -> file.getParent().endsWith("histories")).sorted().toList();
    }
  }

  static List<WorkflowExecutionHistory> read(Path file) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .map(line -> WorkflowExecutionHistory.fromJson(line, RUN_ID))
          .toList();
    }
  }

  static void write(Path file, List<WorkflowExecutionHistory> histories) throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      for (WorkflowExecutionHistory history : histories) {
        String line = Json.newMapper().readTree(history.toJson(false)) + "\n";
        out.write(line.getBytes(UTF_8));
      }
    }
  }
}
