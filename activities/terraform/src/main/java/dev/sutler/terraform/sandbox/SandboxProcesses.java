package dev.sutler.terraform.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Finds what a sandbox has started. Daemons leave the process tree, so on Linux they are known by a
 * variable that they inherit; elsewhere only the server's descendants are found.
 */
final class SandboxProcesses {
  static final String VARIABLE = "SUTLER_SANDBOX";

  /** A process may fork while the others are being ended. */
  private static final int MOST_ROUNDS = 100;

  private SandboxProcesses() {}

  static String tag(SandboxFolder folder) {
    return UUID.nameUUIDFromBytes(folder.path().toString().getBytes(UTF_8)).toString();
  }

  /** Kills the given processes and all that carry the sandbox's tag, except the caller. */
  static void end(SandboxFolder folder, List<ProcessHandle> known) {
    String entry = VARIABLE + "=" + tag(folder) + "\0";
    List<ProcessHandle> found = Stream.concat(known.stream(), tagged(entry).stream()).toList();
    for (int round = 0; round < MOST_ROUNDS && !found.isEmpty(); round++) {
      found.forEach(ProcessHandle::destroyForcibly);
      found = tagged(entry);
    }
  }

  private static List<ProcessHandle> tagged(String entry) {
    return ProcessHandle.allProcesses()
        .filter(process -> carries(process, entry))
        .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
        .filter(process -> !process.equals(ProcessHandle.current()))
        .toList();
  }

  private static boolean carries(ProcessHandle process, String entry) {
    try {
      Path environment = Path.of("/proc", Long.toString(process.pid()), "environ");
      return Files.readString(environment, ISO_8859_1).contains(entry);
    } catch (IOException e) {
      return false;
    }
  }
}
