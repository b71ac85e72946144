package dev.sutler.runtime.session;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/**
 * Linux's count of the processes that it has killed for lack of memory, in the machine or in a
 * container. Nothing else tells such a death from {@code kill -9}.
 */
final class KernelKills {

  private static final String FIELD = "\noom_kill ";

  private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

  private static String latest = "";
  private static long staleAt = System.nanoTime();

  private KernelKills() {}

  /** The count since the machine started; empty where there is none. */
  static synchronized String count() {
    // It is asked for many times in each run, and the kernel takes long to write it out.
    if (System.nanoTime() - staleAt >= 0) {
      latest = read();
      staleAt = System.nanoTime() + FRESH_NANOS;
    }
    return latest;
  }

  private static String read() {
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
