package dev.sutler.provisioner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sutler.base.step.HostConnection;
import dev.sutler.base.step.SshConnection;
import dev.sutler.provisioner.ssh.SshTransport;
import dev.sutler.provisioner.transport.PinnedKeys;
import dev.sutler.provisioner.transport.Shell;
import dev.sutler.terraform.sandbox.Sandbox;
import dev.sutler.terraform.sandbox.SandboxFolder;
import dev.sutler.terraform.sandbox.Sandboxes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class SandboxesTest {
  @TempDir Path root;
  private Sandboxes sandboxes;
  private Sandbox sandbox;

  @BeforeEach
  void start() throws IOException {
    sandboxes = new Sandboxes(root);
    sandbox = sandboxes.start("web");
  }

  @AfterEach
  void stop() throws IOException {
    sandboxes.stop("web");
  }

  private static String run(Sandbox host, String command) throws Exception {
    HostConnection connection =
        new SshConnection(
            new SshConnection.Hop(
                host.host(),
                host.port(),
                host.user(),
                null,
                host.privateKey(),
                null,
                host.hostKey()),
            null,
            null,
            null,
            false,
            Duration.ofMinutes(1),
            null);
    try (SshTransport transport = new SshTransport(null, Path::of);
        Shell shell = transport.open(connection, PinnedKeys.NONE, false)) {
      shell.input().write((command + "\n").getBytes());
      shell.input().close();
      return new String(shell.output().readAllBytes()).strip();
    }
  }

  private ProcessHandle server() throws IOException {
    return ProcessHandle.of(Long.parseLong(Files.readString(root.resolve("web/ready"))))
        .orElseThrow();
  }

  private static void awaitEnd(ProcessHandle process) {
    await().atMost(Duration.ofMinutes(1)).until(() -> process.info().command().isEmpty());
  }

  @Test
  void acceptsOnlyItsLatestKeyAndKeepsNoCopy() throws Exception {
    Sandbox again = sandboxes.start("web");

    assertThat(again).usingRecursiveComparison().ignoringFields("privateKey").isEqualTo(sandbox);
    assertThat(run(again, "echo $HOME")).isEqualTo(sandbox.home().toString());
    assertThatThrownBy(() -> run(sandbox, "true")).hasMessageContaining("login refused");
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(file).content().doesNotContain(again.privateKey());
      }
    }
  }

  @Test
  void comesBackWithItsPortKeysAndFiles() throws Exception {
    run(sandbox, "echo kept > note");
    ProcessHandle first = server();
    first.destroyForcibly();
    first.onExit().get();

    assertThat(new Sandboxes(root).revive("web")).isTrue();

    assertThat(run(sandbox, "cat note")).isEqualTo("kept");
    assertThat(sandboxes.revive("other")).isFalse();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void stoppingEndsItsDaemonsAndRemovesItsHome() throws Exception {
    String id = run(sandbox, "mkdir -p a/b; chmod 500 a; sleep 600 >/dev/null 2>&1 & echo $!");
    ProcessHandle daemon = ProcessHandle.of(Long.parseLong(id)).orElseThrow();

    sandboxes.stop("web");

    awaitEnd(daemon);
    assertThat(root).isEmptyDirectory();
    assertThatThrownBy(() -> run(sandbox, "true")).hasMessage("connection refused");
  }

  @Test
  void endsByItselfOnceItsFolderIsDeleted() throws Exception {
    ProcessHandle server = server();

    new SandboxFolder(root.resolve("web")).delete();

    awaitEnd(server);
  }
}
