package dev.sutler.provisioner;

import static dev.sutler.provisioner.Rig.SUCCEEDED;
import static dev.sutler.provisioner.Rig.step;
import static dev.sutler.provisioner.Rig.waitUntil;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.base.step.StepAction;
import dev.sutler.provisioner.attempt.Attempt;
import dev.sutler.provisioner.attempt.AttemptOutcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalExecTest extends CommandContract {
  @TempDir Path folder;
  @TempDir Path attempts;

  @BeforeEach
  void open() {
    rig = new Rig(folder, attempts.resolve("it's private"), null);
  }

  @Override
  Path home() {
    return folder;
  }

  @Override
  Path visitFolder() {
    return attempts.resolve("it's private").resolve(rig.target.id());
  }

  @Override
  StepAction command(String text, Map<String, String> environment) {
    return new StepAction.LocalExec(text, List.of(), null, environment, false);
  }

  @Test
  void getsTheRunsEnvironmentAndNoOther() throws Exception {
    rig.run(new StepAction.LocalExec("-0", List.of("env"), null, Map.of("odd.name", "x"), false));

    assertThat(rig.output.out().split("\0"))
        .contains("FROM_RUN=run", "odd.name=x")
        .noneMatch(entry -> entry.startsWith("HOME=") || entry.startsWith("SUTLER"));
  }

  @Test
  void anInterpreterGetsTheCommandAsItsLastArgument() throws Exception {
    Path sub = Files.createDirectory(folder.resolve("sub dir"));
    List<String> interpreter = List.of("sh", "-c", "printf '<%s>' \"$@\" > seen", "sh", "a b");

    assertThat(
            rig.run(new StepAction.LocalExec("$HOME *", interpreter, "sub dir", Map.of(), false)))
        .isEqualTo(SUCCEEDED);
    assertThat(sub.resolve("seen")).hasContent("<a b><$HOME *>");
  }

  @Test
  void waitsForBackgroundChildrenThatHoldItsOutputAndForNoOthers() throws Exception {
    String afterItsShell = "while kill -0 $$ 2>/dev/null; do sleep 0.05; done; echo late";

    AttemptOutcome outcome =
        rig.run(command("(%s) >/dev/null 2>&1 & (%s) & exit 3".formatted(UNTIL_GO, afterItsShell)));

    assertThat(outcome).isEqualTo(new AttemptOutcome.Failed("exit code 3", 3));
    assertThat(rig.output.out()).isEqualTo("late\n");
  }

  @Test
  void aCommandGoesOnAndOthersStartAfterTheSpawnerIsKilled() throws Exception {
    Future<AttemptOutcome> run =
        rig.start(rig.attempt(step(command("cut -d' ' -f4 /proc/$PPID/stat; " + UNTIL_GO))));
    ProcessHandle spawner = ProcessHandle.of(printedProcess()).orElseThrow();
    assertThat(spawner.parent()).contains(ProcessHandle.current());

    spawner.destroyForcibly();
    Files.createFile(home().resolve("go"));

    assertThat(run.get()).isEqualTo(SUCCEEDED);
    assertThat(rig.run(command("true"))).isEqualTo(SUCCEEDED);
  }

  @Test
  void aPlainCommandStartsAsOneUnderTheShellsRunnerDoes() throws Exception {
    Path real = Files.createDirectory(folder.resolve("real"));
    Files.createSymbolicLink(folder.resolve("link"), real);
    String look =
        "{ pwd; umask; env | grep -v ^OLDPWD= | sort; grep -E '^Sig(Blk|Ign)' /proc/self/status; ls /proc/self/fd; } > ";
    Map<String, String> environment = Map.of("EMPTY", "", "TEXT", "設定\n'");

    rig.run(new StepAction.LocalExec(look + "plain", List.of(), "link", environment, false));
    rig.run(
        step(
            new StepAction.LocalExec(look + "shell", List.of(), "link", environment, false),
            null,
            "false",
            null));

    assertThat(real.resolve("plain"))
        .content(UTF_8)
        .contains("EMPTY=")
        .isEqualTo(Files.readString(real.resolve("shell")));
  }

  @Test
  void theTimeoutEndsTheWaitForBackgroundChildren() throws Exception {
    assertThat(rig.run(step(command("sleep 600 &"), Duration.ofMillis(300), null, null)))
        .isEqualTo(new AttemptOutcome.Failed("timed out after 0.3s", null));
  }

  @Test
  void namesAMissingWorkingDirectory() throws Exception {
    assertThat(rig.run(new StepAction.LocalExec("true", List.of(), "nowhere", Map.of(), false)))
        .asString()
        .contains("Failed", "nowhere is missing");
  }

  @Test
  void theTimeoutHoldsWithNoWorkerAttached() throws Exception {
    StepAction action = command("sleep 600 & echo $!; wait");
    Attempt attempt = rig.attempt(step(action, Duration.ofSeconds(3), null, null));
    rig.start(attempt);
    long child = printedProcess();

    rig.replaceWorker();

    waitUntil(() -> !runs(child));
    assertThat(rig.run(attempt)).isEqualTo(new AttemptOutcome.Failed("timed out after 3s", null));
  }
}
