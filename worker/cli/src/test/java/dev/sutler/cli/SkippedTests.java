package dev.sutler.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Ends {@code mvn verify} with a line that says which tests were skipped, and how to run them. */
public final class SkippedTests {
  /** As in {@code worker/cli/target/quick/surefire-reports/TEST-Name.xml}. */
  private static final int REPORT_DEPTH = 6;

  private SkippedTests() {}

  /** Runs inside Maven, after the last module's tests. Takes the project's folder. */
  public static void main(String[] arguments) throws Exception {
    Instant began = Instant.ofEpochMilli(ManagementFactory.getRuntimeMXBean().getStartTime());
    // Only a shutdown hook comes after Maven's own summary, by when Maven has undone System.out.
    PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    line(Path.of(arguments[0]), began)
        .ifPresent(
            line -> Runtime.getRuntime().addShutdownHook(new Thread(() -> out.println(line))));
  }

  /** What Surefire's reports since that moment say. Empty if there are none. */
  static Optional<String> line(Path project, Instant since) throws Exception {
    List<Path> reports;
    try (Stream<Path> found =
        Files.find(
            project, REPORT_DEPTH, (file, attributes) -> isReport(file, attributes, since))) {
      reports = found.toList();
    }
    if (reports.isEmpty()) {
      return Optional.empty();
    }
    Map<String, SortedSet<String>> classesByReason = new TreeMap<>();
    for (Path report : reports) {
      NodeList skipped =
          DocumentBuilderFactory.newDefaultInstance()
              .newDocumentBuilder()
              .parse(report.toFile())
              .getElementsByTagName("skipped");
      for (int i = 0; i < skipped.getLength(); i++) {
        classesByReason
            .computeIfAbsent(reason((Element) skipped.item(i)), reason -> new TreeSet<>())
            .add(report.getFileName().toString().replaceFirst(".*[.-](.+)\\.xml", "$1"));
      }
    }
    return Optional.of(
        classesByReason.isEmpty()
            ? "No test was skipped."
            : classesByReason.entrySet().stream()
                .map(group -> "%s (%s)".formatted(names(group.getValue()), group.getKey()))
                .collect(joining("; ", "Tests were skipped in ", ".")));
  }

  private static boolean isReport(Path file, BasicFileAttributes attributes, Instant since) {
    return file.toString().matches(".*/surefire-reports/TEST-[^/]*\\.xml")
        && attributes.lastModifiedTime().toInstant().isAfter(since);
  }

  /** A failed assumption may be reported as its stack trace alone. */
  private static String reason(Element skipped) {
    return (skipped.getAttribute("message") + "\n" + skipped.getTextContent())
        .strip()
        .lines()
        .findFirst()
        .orElse("no reason is given")
        .replaceFirst("^(\\S+Exception: )?(Assumption failed: )?", "");
  }

  private static String names(SortedSet<String> classes) {
    return classes.size() <= 2
        ? String.join(" and ", classes)
        : "%s and %d more classes".formatted(classes.first(), classes.size() - 1);
  }
}
