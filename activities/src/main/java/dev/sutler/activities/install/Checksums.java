package dev.sutler.activities.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.activities.state.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Hashes files and packages. The hash of a large file is remembered for as long as the file system
 * shows no change to it, which includes the change time that no program can set back.
 */
final class Checksums {
  /** Starts the hash of a package's files. */
  static final String OF_FILES = "h1:";

  /** Starts the hash of a package's archive. */
  static final String OF_ARCHIVE = "zh:";

  private static final long WORTH_REMEMBERING = 1 << 20;
  private static final Duration COARSE_TICK = Duration.ofSeconds(2);
  private static final Duration FINE_TICK = Duration.ofMillis(50);

  private final Path memory;

  Checksums(Path memory) {
    this.memory = memory;
  }

  /** The {@code h1:} hash: SHA-256 of a list of each file's SHA-256 and name, sorted by name. */
  String ofPackage(Path folder) throws IOException {
    Path root = folder.toRealPath();
    List<String> names =
        Disk.files(root).stream()
            .map(Path::toString)
            .sorted(Comparator.comparing(name -> name.getBytes(UTF_8), Arrays::compareUnsigned))
            .toList();
    MessageDigest listing = Digest.sha256();
    for (String name : names) {
      listing.update((ofFile(root.resolve(name)) + "  " + name + "\n").getBytes(UTF_8));
    }
    return OF_FILES + Base64.getEncoder().encodeToString(listing.digest());
  }

  /** SHA-256, in hexadecimal. */
  String ofFile(Path file) throws IOException {
    if (Files.size(file) < WORTH_REMEMBERING) {
      return Sha256.of(file);
    }
    Instant now = Instant.now();
    Map<String, Object> facts =
        new TreeMap<>(Files.readAttributes(file, "unix:dev,ino,size,lastModifiedTime,ctime"));
    Path note = memory.resolve(facts.get("dev") + "-" + facts.get("ino"));
    String identity = facts + " ";
    String remembered = Files.isReadable(note) ? new String(Files.readAllBytes(note), UTF_8) : "";
    if (remembered.matches(Pattern.quote(identity) + "[0-9a-f]{64}")) {
      return remembered.substring(identity.length());
    }
    String hash = Sha256.of(file);
    if (facts.get("ctime") instanceof FileTime changed && hasSettled(changed.toInstant(), now)) {
      remember(note, identity + hash);
    }
    return hash;
  }

  /** Within one tick of the file system's clock, a file can change and keep its times. */
  private static boolean hasSettled(Instant changed, Instant now) {
    boolean wholeSecond = changed.equals(changed.truncatedTo(ChronoUnit.SECONDS));
    return changed.plus(wholeSecond ? COARSE_TICK : FINE_TICK).isBefore(now);
  }

  private static void remember(Path note, String text) {
    try {
      Disk.write(note, text);
    } catch (IOException e) {
      // A cache that cannot be written only costs time.
    }
  }
}
