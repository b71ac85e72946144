package dev.sutler.activities.provision;

import static dev.sutler.activities.provision.Rig.SUCCEEDED;
import static dev.sutler.activities.provision.Rig.step;
import static dev.sutler.activities.provision.Rig.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sutler.activities.step.Action;
import dev.sutler.activities.step.Connection;
import dev.sutler.activities.step.Content;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class RemoteExecTest extends CommandContract {
  @RegisterExtension static final SandboxHost HOST = new SandboxHost();

  @TempDir Path folder;
  private Relay network;
  private Connection connection;

  @BeforeEach
  void open() throws IOException {
    network = new Relay(HOST.sandbox.port());
    connect(Duration.ofMinutes(1), null);
  }

  private void connect(Duration timeout, String scriptPath) {
    connection = Rig.connection(HOST.sandbox, network.port(), timeout, scriptPath);
    rig = new Rig(folder, folder, connection);
  }

  @AfterEach
  void disconnect() throws IOException {
    network.close();
  }

  @Override
  Path home() {
    return HOST.sandbox.home();
  }

  @Override
  Path visits() {
    return home();
  }

  @Override
  Action command(String text, Map<String, String> environment) {
    return new Action.RemoteExec(connection, inline(text), environment, false, false);
  }

  private static List<Content> inline(String text) {
    return List.of(new Content.Text(text + "\n"));
  }

  private Action scripts(String... paths) {
    List<Content> scripts = Stream.of(paths).<Content>map(Content.LocalPath::new).toList();
    return new Action.RemoteExec(connection, scripts, Map.of(), false, false);
  }

  @Test
  void ridesOutACutConnection() throws Exception {
    Future<Outcome> run = rig.start(rig.attempt(step(command("echo 1; " + UNTIL_GO + "; echo 2"))));
    waitUntil(() -> rig.output.out().equals("1\n"));

    network.cut();
    Files.createFile(home().resolve("go"));

    assertThat(run.get()).isEqualTo(SUCCEEDED);
    assertThat(rig.output.out()).isEqualTo("1\n2\n");
  }

  @Test
  void theOutcomeIsUnknownIfTheHostStaysAway() throws Exception {
    connect(Duration.ofMillis(200), null);
    Future<Outcome> run = rig.start(rig.attempt(step(command("echo 1; " + UNTIL_GO))));
    waitUntil(() -> rig.output.out().equals("1\n"));

    network.close();

    assertThat(run.get()).asString().contains("Unknown", "connection refused");
    assertThat(rig.output.notes).singleElement().asString().contains("reconnecting");
  }

  @Test
  void clearsUpOnceTheHostIsBack() throws Exception {
    leaveWhileTheHostIsAway();

    waitUntil(() -> Files.notExists(visitFolder()));
  }

  @Test
  void clearsUpAsTheRunEndsIfTheHostIsBack() throws Exception {
    leaveWhileTheHostIsAway();

    rig.replaceWorker();

    waitUntil(() -> Files.notExists(visitFolder()));
  }

  private void leaveWhileTheHostIsAway() throws Exception {
    rig.run(command("true"));
    network.blocked = true;
    network.cut();
    rig.provisioners.leave(rig.visit);
    assertThat(visitFolder()).exists();
    network.blocked = false;
  }

  private Path visitFolder() {
    return home().resolve(".sutler-" + rig.visit.id());
  }

  @Test
  void stepsShareOneConnection() throws Exception {
    for (int i = 0; i < 3; i++) {
      assertThat(rig.run(command("true"))).isEqualTo(SUCCEEDED);
    }
    assertThat(network.connections).hasValue(1);
  }

  @Test
  void scriptsRunInOrderUpToTheFirstThatFails() throws Exception {
    Files.writeString(folder.resolve("windows.sh"), "\uFEFFword=fine\r\necho \"$word\"\r\n");
    Files.writeString(folder.resolve("strict.sh"), "#!/bin/sh -e\necho strict\nfalse\necho on\n");

    assertThat(rig.run(scripts("windows.sh", "strict.sh", "windows.sh")))
        .isEqualTo(new Outcome.Failed("exit code 1", 1));
    assertThat(rig.output.out()).isEqualTo("fine\nstrict\n");
  }

  @Test
  void namesAScriptThatIsMissing() throws Exception {
    assertThat(rig.run(scripts("absent.sh"))).asString().contains("cannot read absent.sh");
  }

  @Test
  void refusesAScriptThatIsTooLarge() throws Exception {
    Files.write(folder.resolve("large.sh"), new byte[(8 << 20) + 1]);

    assertThat(rig.run(scripts("large.sh"))).asString().contains("larger than 8 MiB");
  }

  @Test
  void putsTheScriptAtScriptPathAndTakesItAway() throws Exception {
    connect(Duration.ofMinutes(1), "~/run_%RAND%.sh");

    rig.run(command("printf %s \"$0\""));

    assertThat(rig.output.out()).startsWith(home().toString()).matches(".*/run_\\d+\\.sh");
    assertThat(Path.of(rig.output.out())).doesNotExist();
  }

  @Test
  void givesATerminalOnlyWhenAsked() throws Exception {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin/script")), "a sandbox's terminal needs script");
    List<Content> script = inline("test -t 1 && echo terminal");

    assertThat(rig.run(new Action.RemoteExec(connection, script, Map.of(), false, false)))
        .isInstanceOf(Outcome.Failed.class);
    assertThat(rig.run(new Action.RemoteExec(connection, script, Map.of(), true, false)))
        .isEqualTo(SUCCEEDED);
    assertThat(rig.output.out()).isEqualTo("terminal\n");
  }

  @Test
  void saysWhyAStepOnATerminalWasLost() throws Exception {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin/script")), "a sandbox's terminal needs script");

    assertThat(
            rig.run(
                new Action.RemoteExec(connection, inline("kill -KILL 0"), Map.of(), true, false)))
        .asString()
        .contains("Failed", "pty = true cannot resume");
  }

  @Test
  void aRebootStepEndsOnlyWithANewBootId() throws Exception {
    connect(Duration.ofMillis(200), null);
    Attempt attempt =
        rig.attempt(step(new Action.RemoteExec(connection, inline("true"), Map.of(), false, true)));

    assertThat(rig.run(attempt)).asString().contains("Failed", "did not restart");
    assertThat(
            rig.run(
                new Attempt(rig.visit, attempt.id(), attempt.step(), "old", attempt.startedAt())))
        .isEqualTo(SUCCEEDED);
  }
}
