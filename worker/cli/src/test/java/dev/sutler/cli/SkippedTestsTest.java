package dev.sutler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SkippedTestsTest {
  private static final Instant BEGAN = Instant.parse("2020-01-01T00:00:00Z");

  @TempDir Path project;

  @Test
  void groupsClassesByWhatWouldRunThem() throws Exception {
    String assumption =
        "<skipped>org.opentest4j.TestAbortedException: Assumption failed: start Docker\n\tat x</skipped>";
    report("ATest", assumption);
    report("BTest", assumption);
    report("CTest", "<skipped message='start Docker'/>");
    report("DTest", "<skipped message='install git'/>");
    report("ETest", "");

    assertThat(SkippedTests.line(project, BEGAN))
        .contains(
            "Tests were skipped in DTest (install git); ATest and 2 more classes (start Docker).");
  }

  @Test
  void leavesOutTheReportsOfEarlierBuilds() throws Exception {
    Files.setLastModifiedTime(report("ATest", "<skipped/>"), FileTime.from(BEGAN.minusSeconds(1)));
    assertThat(SkippedTests.line(project, BEGAN)).isEmpty();

    report("BTest", "");
    assertThat(SkippedTests.line(project, BEGAN)).contains("No test was skipped.");
  }

  private Path report(String name, String outcome) throws IOException {
    Path folder = Files.createDirectories(project.resolve("a/b/target/quick/surefire-reports"));
    return Files.writeString(
        folder.resolve("TEST-dev.sutler." + name + ".xml"),
        "<testsuite><testcase>" + outcome + "</testcase></testsuite>");
  }
}
