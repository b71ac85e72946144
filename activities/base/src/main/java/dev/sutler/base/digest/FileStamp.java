package dev.sutler.base.digest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the file system shows of a file, by which its digest can be remembered. That includes the
 * change time, which no program can set back.
 *
 * @param inode names the file on this machine
 * @param settled false within one tick of the file system's clock after a change, when a second
 *     write would leave the same attributes
 */
public record FileStamp(String inode, String attributes, boolean settled) {
  private static final Duration COARSE_TICK = Duration.ofSeconds(2);
  private static final Duration FINE_TICK = Duration.ofMillis(50);

  /** To be taken before the file is read. */
  public static FileStamp of(Path file) throws IOException {
    Instant now = Instant.now();
    Map<String, Object> shown =
        new TreeMap<>(Files.readAttributes(file, "unix:dev,ino,size,lastModifiedTime,ctime"));
    Instant changed = shown.get("ctime") instanceof FileTime time ? time.toInstant() : now;
    Duration tick =
        changed.equals(changed.truncatedTo(ChronoUnit.SECONDS)) ? COARSE_TICK : FINE_TICK;
    return new FileStamp(
        shown.get("dev") + "-" + shown.get("ino"),
        shown.toString(),
        changed.plus(tick).isBefore(now));
  }
}
