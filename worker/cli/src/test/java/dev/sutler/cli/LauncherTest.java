package dev.sutler.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real script, in a checkout of its own. Shell scripts stand in for java and mvn. */
class LauncherTest {
  private static final List<String> TOOLS =
      List.of(
          "bash",
          "basename",
          "cat",
          "cksum",
          "dirname",
          "find",
          "flock",
          "grep",
          "head",
          "locale",
          "mkdir",
          "mv",
          "perl",
          "ps",
          "readlink",
          "rm",
          "sed",
          "sort",
          "tail",
          "touch",
          "tr");

  @TempDir Path folder;
  private Path programs;
  private Path source;

  @BeforeEach
  void makeCheckout() throws IOException {
    Path checkout = Files.createDirectory(folder.resolve("the checkout"));
    Files.copy(Path.of("../../sutler"), checkout.resolve("sutler"), COPY_ATTRIBUTES);
    source = Files.createDirectories(checkout.resolve("worker/src/main")).resolve("Main.java");
    for (Path file :
        List.of(source, checkout.resolve("pom.xml"), checkout.resolve("worker/pom.xml"))) {
      Files.writeString(file, "first");
    }
    Files.createSymbolicLink(folder.resolve("link"), Path.of("the checkout/sutler"));
    programs = Files.createDirectory(folder.resolve("bin"));
    for (String tool : TOOLS) {
      for (Path file :
          Stream.of("/usr/bin", "/bin")
              .map(bin -> Path.of(bin, tool))
              .filter(Files::exists)
              .limit(1)
              .toList()) {
        Files.createSymbolicLink(programs.resolve(tool), file);
      }
    }
    java(17);
    program("mvn", "echo chatter; echo built >>\"$HOME/builds\"");
  }

  @Test
  void buildsOnceAndAgainOnlyWhenASourceChanges() throws Exception {
    Ended first = finish(launch());
    Ended second = finish(launch());
    Files.writeString(source, "other");
    finish(launch());

    assertThat(first.out()).isEqualTo("two words\n");
    assertThat(first.err()).startsWith("Building Sutler");
    assertThat(second).isEqualTo(new Ended(0, "two words\n", ""));
    assertThat(folder.resolve("builds")).hasContent("built\nbuilt");
  }

  @Test
  void twoAtOnceMakeOneBuild() throws Exception {
    Process one = launch();
    Process other = launch();

    assertThat(List.of(finish(one), finish(other))).extracting(Ended::status).containsOnly(0);
    assertThat(folder.resolve("builds")).hasContent("built");
  }

  @Test
  void aFailedBuildShowsItsErrorsAndIsTriedAgain() throws Exception {
    program("mvn", "echo '[INFO] chatter'; echo '[ERROR] no semicolon'; exit 1");
    finish(launch());

    Ended ended = finish(launch());

    assertThat(ended.status()).isEqualTo(1);
    assertThat(ended.err()).contains("no semicolon", "build.log").doesNotContain("chatter");
  }

  @Test
  void saysWhichToolIsMissingOrTooOld() throws Exception {
    java(11);
    assertThat(finish(launch()).err()).contains("needs JDK 17");
    Files.delete(programs.resolve("mvn"));
    assertThat(finish(launch()).err()).contains("mvn is not on PATH");
    Files.delete(programs.resolve("java"));
    assertThat(finish(launch()).err()).contains("java is not on PATH");
  }

  private void java(int version) throws IOException {
    program(
        "java",
        "[[ $1 == -version ]] && echo 'openjdk version \"%d.0.1\"' >&2 || echo \"${@: -1}\""
            .formatted(version));
  }

  private void program(String name, String script) throws IOException {
    Path file = Files.writeString(programs.resolve(name), "#!/usr/bin/env bash\n" + script + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
  }

  private Process launch() throws IOException {
    ProcessBuilder builder = new ProcessBuilder(folder.resolve("link").toString(), "two words");
    builder.environment().clear();
    builder.environment().put("PATH", programs.toString());
    builder.environment().put("HOME", folder.toString());
    return builder.directory(programs.toFile()).start();
  }

  private static Ended finish(Process process) throws IOException, InterruptedException {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Ended(process.waitFor(), out, err);
  }

  private record Ended(int status, String out, String err) {}
}
