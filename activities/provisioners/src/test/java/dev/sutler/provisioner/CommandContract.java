package dev.sutler.provisioner;

import static dev.sutler.provisioner.Rig.SUCCEEDED;
import static dev.sutler.provisioner.Rig.step;
import static dev.sutler.provisioner.Rig.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.base.step.StepAction;
import dev.sutler.provisioner.attempt.Attempt;
import dev.sutler.provisioner.attempt.AttemptOutcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What holds for a command wherever it runs. */
@Timeout(120)
abstract class CommandContract {
  static final String UNTIL_GO = "until [ -e go ] || [ ! -d \"$PWD\" ]; do sleep 0.05; done";

  Rig rig;

  /** The folder that commands start in. */
  abstract Path home();

  abstract Path visitFolder();

  abstract StepAction command(String text, Map<String, String> environment);

  StepAction command(String text) {
    return command(text, Map.of());
  }

  @AfterEach
  void cleanUp() {
    rig.close();
  }

  @Test
  void givesTheExitCodeAndBothStreamsInOrder() throws Exception {
    AttemptOutcome outcome =
        rig.run(command("echo one; echo two >/dev/stderr; cat; printf 3; exit 255"));

    assertThat(outcome).isEqualTo(new AttemptOutcome.Failed("exit code 255", 255));
    assertThat(rig.output.out()).isEqualTo("one\ntwo\n3");
  }

  @Test
  void runsOnceHoweverManyAskAtOnce() throws Exception {
    Attempt attempt = rig.attempt(step(command("echo ran >> count")));

    for (Future<AttemptOutcome> run : Stream.generate(() -> rig.start(attempt)).limit(4).toList()) {
      assertThat(run.get()).isEqualTo(SUCCEEDED);
    }
    assertThat(home().resolve("count")).hasContent("ran");
  }

  @Test
  void anotherWorkerCarriesOnWithNoGapOrRepeat() throws Exception {
    StepAction action =
        command("echo first; echo a >&2; " + UNTIL_GO + "; echo second; echo b >&2");
    Attempt attempt = rig.attempt(step(action, null, null, "words"));
    rig.start(attempt);
    waitUntil(() -> rig.output.out().equals("first\n") && rig.output.err().equals("a\n"));

    rig.replaceWorker();
    Files.createFile(home().resolve("go"));

    assertThat(rig.run(attempt)).isEqualTo(new AttemptOutcome.Succeeded("first\nsecond"));
    assertThat(rig.output.out()).isEqualTo("first\nsecond\n");
    assertThat(rig.output.err()).isEqualTo("a\nb\n");
  }

  @Test
  void stopEndsEvenProcessesThatIgnoreTerm() throws Exception {
    Attempt attempt = rig.attempt(step(command("trap '' TERM; sleep 600 & echo $!; wait")));
    Future<AttemptOutcome> run = rig.start(attempt);
    long child = printedProcess();

    waitUntil(() -> rig.provisioners.stop(attempt));

    assertThat(run.get()).isEqualTo(new AttemptOutcome.Failed("stopped before it ended", null));
    assertThat(runs(child)).isFalse();
  }

  @Test
  void aStoppedAttemptNeverStarts() throws Exception {
    Attempt attempt = rig.attempt(step(command("touch ran")));

    assertThat(rig.provisioners.stop(attempt)).isTrue();

    assertThat(rig.run(attempt)).isInstanceOf(AttemptOutcome.Failed.class);
    assertThat(home().resolve("ran")).doesNotExist();
  }

  @Test
  void failsOnceItsTimeIsUp() throws Exception {
    assertThat(rig.run(step(command("sleep 600"), Duration.ofMillis(300), null, null)))
        .isEqualTo(new AttemptOutcome.Failed("timed out after 0.3s", null));
  }

  @Test
  void aVanishedProcessIsAFailureAndIsNotRunAgain() throws Exception {
    Attempt attempt = rig.attempt(step(command("echo ran >> count; kill -KILL 0")));

    assertThat(rig.run(attempt)).asString().contains("Failed", "vanished");
    assertThat(rig.run(attempt)).isInstanceOf(AttemptOutcome.Failed.class);
    assertThat(home().resolve("count")).hasContent("ran");
  }

  @Test
  void aCommandMaySignalItsOwnGroup() throws Exception {
    assertThat(rig.run(command("trap '' TERM; kill 0; echo on"))).isEqualTo(SUCCEEDED);
    assertThat(rig.output.out()).isEqualTo("on\n");
  }

  @Test
  void anAttemptStoredBeforeARestartDoesNotStart() throws Exception {
    Attempt now = rig.attempt(step(command("touch ran")));
    Attempt old = new Attempt(now.target(), now.id(), now.step(), "earlier", now.startedAt());

    assertThat(rig.run(old)).asString().contains("Failed", "restarted");
    assertThat(home().resolve("ran")).doesNotExist();
  }

  @Test
  void unlessDecidesWhetherTheCommandRuns() throws Exception {
    var guarded = step(command("echo ran >> count"), null, "test -e count", null);

    assertThat(rig.run(guarded)).isEqualTo(SUCCEEDED);
    assertThat(rig.run(guarded)).isEqualTo(new AttemptOutcome.Skipped());
    assertThat(home().resolve("count")).hasContent("ran");
  }

  @Test
  void environmentValuesStayText() throws Exception {
    String text = "it's \"$(touch injected)\" `id` \\n 設定\nsecond line";

    rig.run(command("printf %s \"$at\"", Map.of("at", text)));

    assertThat(rig.output.out()).isEqualTo(text);
  }

  @Test
  void signalsHaveTheirDefaultEffect() throws Exception {
    assertThat(rig.run(command("kill -INT $$; exit 0")))
        .isEqualTo(new AttemptOutcome.Failed("exit code 130", 130));
  }

  @Test
  void refusesToCaptureMoreThanItsLimit() throws Exception {
    assertThat(rig.run(step(command("head -c 1048577 /dev/zero"), null, null, "big")))
        .asString()
        .contains("Failed", "1 MiB");
  }

  @Test
  void endsACommandWhoseOutputPassesTheLimit() throws Exception {
    rig.output.limit = 200_000;

    AttemptOutcome outcome =
        rig.run(command("echo $$ > pid; while :; do seq 10000; sleep 0.01; done"));

    assertThat(outcome).asString().contains("Failed", "passed the limit");
    assertThat(runs(Long.parseLong(Files.readString(home().resolve("pid")).strip()))).isFalse();
  }

  @Test
  void forgettingRemovesTheSecretsButNotTheClaim() throws Exception {
    Attempt attempt = rig.attempt(step(command("echo s3cret; echo ran >> count")));
    rig.run(attempt);

    rig.provisioners.forget(attempt);

    assertThat(rig.run(attempt)).isEqualTo(SUCCEEDED);
    assertThat(home().resolve("count")).hasContent("ran");
    for (Path file : visitFiles()) {
      assertThat(file).content().doesNotContain("s3cret");
    }
  }

  @Test
  void nothingStartsOrRemainsAfterCleanup() throws Exception {
    Attempt attempt = rig.attempt(step(command("touch ran")));

    rig.provisioners.cleanUp(rig.target);

    assertThat(rig.run(attempt)).isInstanceOf(AttemptOutcome.Unknown.class);
    assertThat(visitFiles()).isEmpty();
    assertThat(home().resolve("ran")).doesNotExist();
  }

  long printedProcess() {
    waitUntil(() -> rig.output.out().endsWith("\n"));
    return Long.parseLong(rig.output.out().strip());
  }

  /** A process that has ended and that nobody has reaped has no command. */
  static boolean runs(long process) {
    return ProcessHandle.of(process).flatMap(found -> found.info().command()).isPresent();
  }

  private List<Path> visitFiles() throws IOException {
    if (Files.notExists(visitFolder())) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(visitFolder())) {
      return files.filter(Files::isRegularFile).toList();
    }
  }
}
