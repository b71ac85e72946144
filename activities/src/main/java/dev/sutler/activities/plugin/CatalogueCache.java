package dev.sutler.activities.plugin;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Remembers what binaries offer, in memory and on disk. A binary counts as the same while its real
 * path, inode, size and time of change are, which spares reading a file of over a gigabyte. A
 * damaged or missing entry only costs asking again.
 */
final class CatalogueCache {
  private static final Logger LOG = LoggerFactory.getLogger(CatalogueCache.class);
  private static final Duration KEPT = Duration.ofDays(30);

  private final Path folder;
  private final Map<Path, Slot> slots = new ConcurrentHashMap<>();

  CatalogueCache(Path folder) {
    this.folder = folder;
  }

  /** Those who want the same binary's catalogue at once wait for one {@code ask}. */
  Catalogue get(Path executable, Supplier<Catalogue> ask) throws IOException {
    Path real = executable.toRealPath();
    BasicFileAttributes file = Files.readAttributes(real, BasicFileAttributes.class);
    String identity =
        real + " " + file.fileKey() + " " + file.size() + " " + file.lastModifiedTime();
    String name = UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8)).toString();
    return slots.computeIfAbsent(real, path -> new Slot()).get(folder.resolve(name), ask);
  }

  private static final class Slot {
    private @Nullable Path entry;
    private @Nullable Catalogue catalogue;

    synchronized Catalogue get(Path wanted, Supplier<Catalogue> ask) {
      if (catalogue == null || !wanted.equals(entry)) {
        catalogue = load(wanted).orElseGet(() -> store(wanted, ask.get()));
        entry = wanted;
      }
      return catalogue;
    }
  }

  private static Optional<Catalogue> load(Path entry) {
    try {
      Message kept = Message.parse(UnsafeByteOperations.unsafeWrap(Files.readAllBytes(entry)));
      return kept.has(1) && kept.number(2) == checksum(kept.bytes(1))
          ? Optional.of(Catalogue.parse(kept.bytes(1)))
          : Optional.empty();
    } catch (IOException | UncheckedIOException e) {
      return Optional.empty();
    }
  }

  private static Catalogue store(Path entry, Catalogue catalogue) {
    ByteString encoded = catalogue.encoded();
    Path draft = entry.resolveSibling(UUID.randomUUID() + ".draft");
    try {
      dropOld(Files.createDirectories(entry.getParent()));
      Files.write(
          draft,
          new Request().bytes(1, encoded).number(2, checksum(encoded)).encoded().toByteArray());
      Files.move(draft, entry, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      LOG.warn("A provider's schema could not be kept in {}: {}", entry, e.toString());
    }
    return catalogue;
  }

  private static void dropOld(Path folder) throws IOException {
    long limit = Instant.now().minus(KEPT).toEpochMilli();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        if (entry.toFile().lastModified() < limit) {
          Files.deleteIfExists(entry);
        }
      }
    }
  }

  private static long checksum(ByteString bytes) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes.asReadOnlyByteBuffer());
    return checksum.getValue();
  }
}
