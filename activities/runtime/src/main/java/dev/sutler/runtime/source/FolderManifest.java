package dev.sutler.runtime.source;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.base.file.AtomicFiles;
import dev.sutler.schemas.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/**
 * Says where each file in a stack's folder came from. It lies in that folder.
 *
 * @param source the files that were copied from the source, as they were then
 * @param saved the files that the store has too, as they were then
 */
record FolderManifest(Map<String, Stamp> source, Map<String, Stamp> saved) {

  static final String FOLDER = ".sutler";

  private static final String FILE = FOLDER + "/files.json";
  private static final ObjectMapper JSON = Json.newMapper();

  /** What tells a changed file from the same one, without reading it. */
  record Stamp(long size, long modifiedNanos) {

    /** Clocks of file systems tick coarsely, so a file this young may change and keep its time. */
    private static final Duration UNSETTLED = Duration.ofMillis(50);

    static Stamp of(Path file) throws IOException {
      return of(Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS));
    }

    static Stamp of(BasicFileAttributes attributes) {
      return new Stamp(attributes.size(), attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS));
    }

    /** This stamp, or one that matches no file if it cannot be relied on yet. */
    Stamp ifSettled() {
      return Instant.EPOCH.plusNanos(modifiedNanos).isAfter(Instant.now().minus(UNSETTLED))
          ? new Stamp(size, -1)
          : this;
    }
  }

  /** The folder's manifest. A step may have removed or damaged it, and it then begins again. */
  static FolderManifest of(Path folder) {
    try {
      return JSON.readValue(folder.resolve(FILE).toFile(), FolderManifest.class);
    } catch (IOException e) {
      return new FolderManifest(new TreeMap<>(), new TreeMap<>());
    }
  }

  /** That of the folder's manifest; empty if it has none. */
  static Optional<Stamp> stampIn(Path folder) {
    try {
      return Optional.of(Stamp.of(folder.resolve(FILE)));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  static boolean isIn(Path folder) {
    return Files.exists(folder.resolve(FILE));
  }

  void writeTo(Path folder) throws IOException {
    AtomicFiles.write(folder.resolve(FILE), JSON.writeValueAsBytes(this));
  }
}
