package dev.sutler.base.digest;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The digests of files' contents. A file is read again only once it has changed, so that many
 * instances that upload it cost one reading. Safe for many threads.
 */
public final class FileDigests {
  private static final int MOST_REMEMBERED = 50_000;

  private static final Map<Path, Remembered> KNOWN = new ConcurrentHashMap<>();

  private FileDigests() {}

  /** What is known of one file. Whoever asks while it is being read waits for that reading. */
  private static final class Remembered {
    private String attributes = "";
    private @Nullable String digest;

    synchronized String digestOf(Path file) throws IOException {
      FileStamp now = FileStamp.of(file);
      if (digest == null || !now.attributes().equals(attributes)) {
        attributes = "";
        digest = Sha256.of(file);
        attributes = now.settled() ? now.attributes() : "";
      }
      return digest;
    }
  }

  /**
   * The digest of a regular file.
   *
   * @throws UncheckedIOException if it cannot be read
   */
  public static String of(Path file) {
    if (KNOWN.size() > MOST_REMEMBERED) {
      KNOWN.clear();
    }
    try {
      return KNOWN.computeIfAbsent(file, first -> new Remembered()).digestOf(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
