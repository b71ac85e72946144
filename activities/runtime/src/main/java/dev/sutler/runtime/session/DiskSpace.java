package dev.sutler.runtime.session;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Tells a full disk from other causes of failure. */
public final class DiskSpace {
  private static final int NEARLY_NOTHING = 256 * 1024;

  private DiskSpace() {}

  /** Whether the folder's disk has no room to speak of. False if the folder does not exist. */
  public static boolean isFull(Path folder) {
    if (folder.toFile().getUsableSpace() >= NEARLY_NOTHING || !Files.isWritable(folder)) {
      return false;
    }
    // The figure leaves out root's reserve, and some file systems give none, so only a try is sure.
    try {
      Path probe = Files.createTempFile(folder, ".room", null);
      try {
        Files.write(probe, new byte[NEARLY_NOTHING]);
      } finally {
        Files.delete(probe);
      }
      return false;
    } catch (IOException e) {
      return true;
    }
  }
}
