package dev.sutler.activities.provision;

import static dev.sutler.activities.provision.Rig.SUCCEEDED;
import static dev.sutler.activities.provision.Rig.step;
import static dev.sutler.activities.provision.Rig.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.activities.step.Action;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalExecTest extends CommandContract {
  @TempDir Path folder;
  @TempDir Path attempts;

  @BeforeEach
  void open() {
    rig = new Rig(folder, visits(), null);
  }

  @Override
  Path home() {
    return folder;
  }

  @Override
  Path visits() {
    return attempts.resolve("it's private");
  }

  @Override
  Action command(String text, Map<String, String> environment) {
    return new Action.LocalExec(text, List.of(), null, environment, false);
  }

  @Test
  void getsTheRunsEnvironmentAndNoOther() throws Exception {
    rig.run(new Action.LocalExec("-0", List.of("env"), null, Map.of("odd.name", "x"), false));

    assertThat(rig.output.out().split("\0"))
        .contains("FROM_RUN=run", "odd.name=x")
        .noneMatch(entry -> entry.startsWith("HOME=") || entry.startsWith("SUTLER"));
  }

  @Test
  void anInterpreterGetsTheCommandAsItsLastArgument() throws Exception {
    Path sub = Files.createDirectory(folder.resolve("sub dir"));
    List<String> interpreter = List.of("sh", "-c", "printf '<%s>' \"$@\" > seen", "sh", "a b");

    assertThat(rig.run(new Action.LocalExec("$HOME *", interpreter, "sub dir", Map.of(), false)))
        .isEqualTo(SUCCEEDED);
    assertThat(sub.resolve("seen")).hasContent("<a b><$HOME *>");
  }

  @Test
  void namesAMissingWorkingDirectory() throws Exception {
    assertThat(rig.run(new Action.LocalExec("true", List.of(), "nowhere", Map.of(), false)))
        .asString()
        .contains("Failed", "nowhere is missing");
  }

  @Test
  void theTimeoutHoldsWithNoWorkerAttached() throws Exception {
    Action action = command("sleep 600 & echo $!; wait");
    Attempt attempt = rig.attempt(step(action, Duration.ofSeconds(3), null, null));
    rig.start(attempt);
    long child = printedProcess();

    rig.replaceWorker();

    waitUntil(() -> !runs(child));
    assertThat(rig.run(attempt)).isEqualTo(new Outcome.Failed("timed out after 3s", null));
  }
}
