package dev.sutler.server.local;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** A process, told apart from any later one with the same pid by the moment it started. */
record ProcessId(long pid, String started) {
  private static final Path BOOT_ID = Path.of("/proc/sys/kernel/random/boot_id");
  private static final Duration KILL_LIMIT = Duration.ofSeconds(20);

  // Positions in /proc/PID/stat, counted from the field after the command's name.
  private static final int STATE = 0;
  private static final int THREADS = 17;
  private static final int START_TICKS = 19;

  /** Identifies a process. One that has already ended gets an id that is never alive. */
  static ProcessId of(long pid) {
    return new ProcessId(pid, startOf(pid).orElse("ended"));
  }

  boolean isAlive() {
    return startOf(pid).filter(started::equals).isPresent();
  }

  /** Sends SIGTERM and, once the grace has passed, SIGKILL. Returns when the process is gone. */
  void stop(Duration grace) {
    handle().ifPresent(ProcessHandle::destroy);
    if (Polling.until(grace, () -> !isAlive())) {
      return;
    }
    handle().ifPresent(ProcessHandle::destroyForcibly);
    if (!Polling.until(KILL_LIMIT, () -> !isAlive())) {
      throw new LocalStackException(
          "Process %d does not end, even when killed. Check that it is yours to stop."
              .formatted(pid));
    }
  }

  private Optional<ProcessHandle> handle() {
    return ProcessHandle.of(pid).filter(handle -> isAlive());
  }

  private static Optional<String> startOf(long pid) {
    if (Files.exists(BOOT_ID)) {
      return startOnLinux(pid);
    }
    return ProcessHandle.of(pid)
        .flatMap(handle -> handle.info().startInstant())
        .map(Instant::toString);
  }

  // ProcessHandle takes a zombie for alive, and its start time moves when the clock is set.
  private static Optional<String> startOnLinux(long pid) {
    try {
      String stat =
          Files.readString(Path.of("/proc/" + pid + "/stat"), StandardCharsets.ISO_8859_1);
      String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", -1);
      // Ports and file locks are held until the last thread has gone, not just the first.
      boolean ended = fields[STATE].matches("[ZX]") && Integer.parseInt(fields[THREADS]) <= 1;
      return ended
          ? Optional.empty()
          : Optional.of(Files.readString(BOOT_ID).strip() + "+" + fields[START_TICKS]);
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
