package dev.sutler.server.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ProcessIdTest {
  @Test
  void aProcessThatInheritedThePidIsNeitherAliveNorStopped() throws IOException {
    Process process = new ProcessBuilder("cat").start();
    try {
      ProcessId earlier = new ProcessId(process.pid(), "another time");

      earlier.stop(Duration.ZERO);

      assertThat(earlier.isAlive()).isFalse();
      assertThat(ProcessId.of(process.pid()).isAlive()).isTrue();
    } finally {
      process.destroyForcibly();
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aZombieIsNotAlive() throws IOException {
    Process parent = new ProcessBuilder("sh", "-c", "sleep 600 & echo $!; exec cat").start();
    try {
      ProcessId child = ProcessId.of(Long.parseLong(parent.inputReader().readLine()));
      // Once the shell has become cat, nothing reaps the child.
      Path name = Path.of("/proc/" + parent.pid() + "/comm");
      await().atMost(Duration.ofMinutes(1)).until(() -> Files.readString(name).equals("cat\n"));
      assertThat(child.isAlive()).isTrue();

      child.stop(Duration.ZERO);

      assertThat(Path.of("/proc/" + child.pid())).exists();
      assertThat(child.isAlive()).isFalse();
    } finally {
      parent.destroyForcibly();
    }
  }

  @Test
  void killsAProcessThatIgnoresTheRequestToStop() throws IOException {
    Process process = new ProcessBuilder("sh", "-c", "trap '' TERM; echo; exec cat").start();
    assertThat(process.inputReader().readLine()).isEmpty();
    ProcessId id = ProcessId.of(process.pid());

    id.stop(Duration.ofMillis(50));

    assertThat(process.onExit().join().exitValue()).isEqualTo(128 + 9);
  }
}
