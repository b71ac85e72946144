package dev.sutler.runtime.session;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Linux's count of the processes that it has killed for lack of memory, in the machine or in a
 * container. Nothing else tells such a death from {@code kill -9}.
 */
final class KernelKills {

  private static final String FIELD = "\noom_kill ";

  private KernelKills() {}

  /** The count since the machine started; empty where there is none. */
  static String count() {
    try {
      String all = Files.readString(Path.of("/proc/vmstat"));
      int at = all.indexOf(FIELD);
      return at < 0 ? "" : all.substring(at + FIELD.length(), all.indexOf('\n', at + 1));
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
