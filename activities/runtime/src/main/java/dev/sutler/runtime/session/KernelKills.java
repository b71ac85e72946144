package dev.sutler.runtime.session;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Linux's count of the processes that it has killed for lack of memory, in the machine or in a
 * container. Nothing else tells such a death from {@code kill -9}.
 */
final class KernelKills {

  private static final String FIELD = "oom_kill ";

  private KernelKills() {}

  /** The count since the machine started; empty where there is none. */
  static String count() {
    try {
      return Files.readAllLines(Path.of("/proc/vmstat")).stream()
          .filter(line -> line.startsWith(FIELD))
          .map(line -> line.substring(FIELD.length()))
          .findFirst()
          .orElse("");
    } catch (IOException notLinux) {
      return "";
    }
  }

  static boolean rose(String before, String now) {
    return before.matches("\\d{1,18}")
        && now.matches("\\d{1,18}")
        && Long.parseLong(now) > Long.parseLong(before);
  }
}
