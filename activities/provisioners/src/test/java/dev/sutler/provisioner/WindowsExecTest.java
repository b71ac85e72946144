package dev.sutler.provisioner;

import static dev.sutler.provisioner.Rig.SUCCEEDED;
import static dev.sutler.provisioner.Rig.step;
import static dev.sutler.provisioner.Rig.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.base.step.Step;
import dev.sutler.base.step.StepAction;
import dev.sutler.base.step.StepContent;
import dev.sutler.provisioner.attempt.Attempt;
import dev.sutler.provisioner.attempt.AttemptOutcome;
import dev.sutler.provisioner.winrm.WindowsHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The stand-in's cmd.exe has no loops, so scripts wait with Linux's sh. */
@Timeout(180)
class WindowsExecTest {
  @RegisterExtension static final WindowsHost HOST = new WindowsHost();

  @TempDir Path folder;
  private Rig rig;

  @BeforeEach
  void openRig() {
    rig = new Rig(folder, folder, HOST.connection());
  }

  @AfterEach
  void cleanUp() {
    rig.close();
  }

  private static Path home(String name) {
    return HOST.disk().resolve("C/Users/Administrator").resolve(name);
  }

  private static StepAction script(String... lines) {
    return exec(Map.of(), false, lines);
  }

  private static StepAction exec(Map<String, String> environment, boolean reboot, String... lines) {
    StepContent text = new StepContent.Text("@echo off\n" + String.join("\n", lines) + "\n");
    return new StepAction.RemoteExec(HOST.connection(), List.of(text), environment, false, reboot);
  }

  /** Writes its process id to NAME.pid, and waits for a file NAME. */
  private static String waitingFor(String name) {
    return "sh -c \"echo $$ >@.pid; until [ -e @ ] || [ ! -e @.pid ]; do sleep 0.05; done\""
        .replace("@", name);
  }

  private static boolean waits(String name) throws IOException {
    Path record = home(name + ".pid");
    String id = Files.exists(record) ? Files.readString(record).strip() : "";
    // A process that has ended and is not yet reaped has no program.
    return !id.isEmpty() && Files.exists(Path.of("/proc", id, "exe"));
  }

  @Test
  void scriptsRunInOrderUpToTheFirstThatFailsAndLeaveNothing() throws Exception {
    Files.writeString(folder.resolve("one.cmd"), "\uFEFF@echo off\necho é\necho two>&2\necho 3\n");
    List<StepContent> scripts =
        List.of(
            new StepContent.LocalPath("one.cmd"),
            new StepContent.Text("@exit 7"),
            new StepContent.Text("@echo never"));

    assertThat(
            rig.run(new StepAction.RemoteExec(HOST.connection(), scripts, Map.of(), false, false)))
        .isEqualTo(new AttemptOutcome.Failed("exit code 7", 7));
    assertThat(rig.output.out()).isEqualTo("é\r\ntwo\r\n3\r\n");
    assertThat(HOST.disk().resolve("C/Temp")).isEmptyDirectory();

    // No process of the stand-in can end with such a code, so it is put on record.
    Attempt crashed = rig.attempt(step(script("echo never")));
    Path targetFolder = home(".sutler-" + rig.target.id());
    Files.writeString(targetFolder.resolve(crashed.id() + ".verdict"), "exit -1073741819\n");
    assertThat(rig.run(crashed))
        .isEqualTo(new AttemptOutcome.Failed("exit code -1073741819", 0xC0000005));

    rig.provisioners.forget(crashed);
    waitUntil(() -> !Files.exists(targetFolder.resolve(crashed.id() + ".out")));
    assertThat(targetFolder.resolve(crashed.id() + ".verdict")).exists();

    Attempt late = rig.attempt(step(script("echo late")));
    rig.provisioners.cleanUp(rig.target);
    waitUntil(() -> !Files.exists(targetFolder));
    assertThat(rig.run(late)).isInstanceOf(AttemptOutcome.Unknown.class);
  }

  @Test
  void unlessAndTheEnvironmentComeBeforeTheScriptsAndValuesStayText() throws Exception {
    String value = "-a \"b\" & $(c) %OS% 'é’\nd";
    StepAction action = exec(Map.of("VALUE", value), false, "printenv VALUE", "echo x>guarded");
    Step step = step(action, null, "if not exist guarded exit 1", "value");

    assertThat(rig.run(step)).isEqualTo(new AttemptOutcome.Succeeded(value));
    assertThat(rig.run(step)).isEqualTo(new AttemptOutcome.Skipped());
  }

  @Test
  void anAttemptRunsOnceAndOutlivesItsWorkerAndTheService() throws Exception {
    StepAction action =
        script("echo ran>>count", "echo first", "echo a>&2", waitingFor("go"), "echo second");
    Attempt attempt = rig.attempt(step(action, null, null, "words"));
    Future<AttemptOutcome> rival = rig.start(attempt, new RecordedOutput());
    rig.start(attempt);
    waitUntil(() -> rig.output.out().equals("first\r\n") && rig.output.err().equals("a\r\n"));
    assertThat(rival).isNotDone();

    rig.replaceWorker();
    Future<AttemptOutcome> resumed = rig.start(attempt);
    HOST.stop();
    Files.createFile(home("go"));
    HOST.start();

    assertThat(resumed.get()).isEqualTo(new AttemptOutcome.Succeeded("first\r\nsecond"));
    assertThat(rig.output.out()).isEqualTo("first\r\nsecond\r\n");
    assertThat(rig.output.err()).isEqualTo("a\r\n");
    assertThat(home("count")).hasContent("ran");
  }

  @Test
  void aStopEndsTheTreeAndKeepsAnAttemptFromStarting() throws Exception {
    Attempt attempt = rig.attempt(step(script(waitingFor("stop"))));
    Future<AttemptOutcome> running = rig.start(attempt);
    waitUntil(() -> waits("stop"));
    Attempt unstarted = rig.attempt(step(script("echo x>unstarted")));

    waitUntil(() -> rig.provisioners.stop(attempt) && rig.provisioners.stop(unstarted));

    waitUntil(() -> !waits("stop"));
    AttemptOutcome stopped = new AttemptOutcome.Failed("stopped before it ended", null);
    assertThat(running.get()).isEqualTo(stopped);
    assertThat(rig.run(unstarted)).isEqualTo(stopped);
    assertThat(home("unstarted")).doesNotExist();
  }

  @Test
  void theHostHoldsTheTimeoutWhileNoWorkerDoes() throws Exception {
    Step step = step(script(waitingFor("late")), Duration.ofSeconds(3), null, null);
    Attempt stored = rig.attempt(step);
    String at = ".sutler-" + rig.target.id() + "/" + stored.id();
    rig.start(stored);
    waitUntil(() -> Files.exists(home(at + ".claim")) || Files.exists(home(at + ".verdict")));
    rig.replaceWorker();

    waitUntil(() -> Files.exists(home(at + ".verdict")));
    waitUntil(() -> !waits("late"));
    assertThat(rig.run(stored)).isEqualTo(new AttemptOutcome.Failed("timed out after 3s", null));
  }

  @Test
  void aRebootEndsWhenTheHostHasRestartedAndABackgroundChildHoldsNothingUp() throws Exception {
    String background = waitingFor("child").replace("-c \"", "-c \"(").replace("done", "done) &");
    Future<AttemptOutcome> running = rig.start(rig.attempt(step(exec(Map.of(), true, background))));
    waitUntil(() -> rig.output.notes.contains("Waiting for the host to restart."));
    assertThat(running).isNotDone();

    Files.writeString(HOST.disk().resolve("C/boot"), "2");

    assertThat(running.get()).isEqualTo(SUCCEEDED);
    Files.createFile(home("child"));
  }
}
