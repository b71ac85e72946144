package dev.sutler.terraform.plugin;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.sutler.base.file.AtomicFiles;
import dev.sutler.base.file.Folders;
import dev.sutler.terraform.plugin.PluginProtocol.SchemaCacheEntry;
import dev.sutler.terraform.plugin.PluginProtocol.SchemaResponses;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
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
final class SchemaCache {
  private static final Logger LOG = LoggerFactory.getLogger(SchemaCache.class);
  private static final Duration KEPT = Duration.ofDays(30);

  private final Path folder;
  private final Map<Path, Slot> slots = new ConcurrentHashMap<>();

  SchemaCache(Path folder) {
    this.folder = folder;
  }

  /** Those who want the same binary's schemas at once wait for one {@code ask}. */
  SchemaReplies get(Path executable, Supplier<SchemaReplies> ask) throws IOException {
    Path real = executable.toRealPath();
    BasicFileAttributes file = Files.readAttributes(real, BasicFileAttributes.class);
    String identity =
        real + " " + file.fileKey() + " " + file.size() + " " + file.lastModifiedTime();
    String name = UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8)).toString();
    return slots.computeIfAbsent(real, path -> new Slot()).get(folder.resolve(name), ask);
  }

  private static final class Slot {
    private @Nullable Path entry;
    private @Nullable SchemaReplies schemas;

    synchronized SchemaReplies get(Path wanted, Supplier<SchemaReplies> ask) {
      if (schemas == null || !wanted.equals(entry)) {
        schemas = load(wanted).orElseGet(() -> store(wanted, ask.get()));
        entry = wanted;
      }
      return schemas;
    }
  }

  private static Optional<SchemaReplies> load(Path entry) {
    try {
      SchemaCacheEntry kept =
          WireValues.parse(
              SchemaCacheEntry.parser(),
              UnsafeByteOperations.unsafeWrap(Files.readAllBytes(entry)));
      ByteString encoded = kept.getResponses();
      return !encoded.isEmpty() && kept.getChecksum() == checksum(encoded)
          ? Optional.of(new SchemaReplies(WireValues.parse(SchemaResponses.parser(), encoded)))
          : Optional.empty();
    } catch (IOException | UncheckedIOException e) {
      return Optional.empty();
    }
  }

  private static SchemaReplies store(Path entry, SchemaReplies schemas) {
    ByteString encoded = schemas.encoded();

    try {
      dropOld(Files.createDirectories(entry.getParent()));
      AtomicFiles.write(
          entry,
          SchemaCacheEntry.newBuilder()
              .setResponses(encoded)
              .setChecksum(checksum(encoded))
              .build()
              .toByteArray());

    } catch (IOException e) {
      LOG.warn("A provider's schema could not be kept in {}: {}", entry, e.toString());
    }
    return schemas;
  }

  private static void dropOld(Path folder) throws IOException {
    long limit = Instant.now().minus(KEPT).toEpochMilli();
    for (Path entry : Folders.list(folder)) {
      if (entry.toFile().lastModified() < limit) {
        Files.deleteIfExists(entry);
      }
    }
  }

  private static long checksum(ByteString bytes) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes.asReadOnlyByteBuffer());
    return checksum.getValue();
  }
}
