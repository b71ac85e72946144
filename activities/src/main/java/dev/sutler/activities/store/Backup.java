package dev.sutler.activities.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one snapshot of a store to a file, which {@link BackupReader} reads.
 *
 * <p>The file is {@link #MAGIC}, a byte of {@link #FORMAT}, and a {@link SealedOutput} of gzip.
 * That holds the store's format, the time, and each table with its columns and rows. Sealed values
 * are opened first, so one key is enough to restore all of it.
 */
public final class Backup {

  static final String MAGIC = "sutler backup\n";
  static final int FORMAT = 1;

  private Backup() {}

  /**
   * What a backup holds.
   *
   * @param key the id of the key that opens it
   */
  public record Summary(int stacks, int openRuns, String key) {}

  /** Holds up no run. Replaces an earlier backup, but no other file. */
  public static Summary write(Store store, Path file) {
    AtomicReference<Summary> summary = new AtomicReference<>();
    try {
      refuseToLose(file, store);
      // The snapshot ends before the wait for the disk, which PostgreSQL might find too long.
      WholeFile.write(file, out -> summary.set(store.read(tables -> snapshot(store, tables, out))));
    } catch (NoSuchFileException e) {
      throw new StoreException(
          "The backup %s cannot be written: its folder does not exist.".formatted(file), e);
    } catch (IOException | UncheckedIOException e) {
      throw new StoreException(
          "The backup %s cannot be written: %s"
              .formatted(file, e instanceof UncheckedIOException ? e.getCause() : e),
          e);
    }
    return requireNonNull(summary.get());
  }

  private static Summary snapshot(Store store, Tables tables, OutputStream file) {
    StoreKey key = tables.sql().sealingKey();
    try {
      writeTables(store, tables.sql(), key, file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Summary(tables.stacks().names().size(), tables.runs().open().size(), key.name());
  }

  private static void writeTables(Store store, Sql sql, StoreKey key, OutputStream file)
      throws IOException {
    file.write(MAGIC.getBytes(UTF_8));
    file.write(FORMAT);
    SealedOutput sealed = new SealedOutput(file, key);
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new QuickGzip(sealed)))) {
      out.writeInt(Migrations.FORMAT);
      out.writeLong(Instant.now().toEpochMilli());
      List<TableShape> tables = TableShape.all(sql, store.dialect());
      out.writeInt(tables.size());
      for (TableShape table : tables) {
        TableScan.copy(
            sql,
            table,
            new Rows(out, store.keys(), "A value in the store's table " + table.name()));
      }
    }
    sealed.finish();
  }

  /** Reads past the start of a file, and says whether that is a backup's. */
  static boolean beginsAsOne(InputStream in) throws IOException {
    return new String(in.readNBytes(MAGIC.length()), UTF_8).equals(MAGIC);
  }

  private static void refuseToLose(Path file, Store store) throws IOException {
    if (!Files.exists(file)) {
      return;
    }
    if (!Files.isRegularFile(file) || !isBackupOrEmpty(file)) {
      throw new StoreException(
          "%s exists, and is no backup. Name another file.".formatted(file), null);
    }
    if (Files.size(file) > 0 && store.read(tables -> tables.stacks().names().isEmpty())) {
      throw new StoreException(
          "The store is empty, so the backup %s is not replaced. Name another file."
              .formatted(file),
          null);
    }
  }

  private static boolean isBackupOrEmpty(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Files.size(file) == 0 || beginsAsOne(in);
    }
  }

  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, SealedOutput.PIECE_BYTES);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }

  private record Rows(DataOutputStream out, Keyring keys, String what) implements RowSink {

    @Override
    public void begin(String table, List<TableShape.Column> columns) throws IOException {
      out.writeUTF(table);
      out.writeInt(columns.size());
      for (TableShape.Column column : columns) {
        out.writeUTF(column.name());
        out.writeUTF(column.kind().name());
      }
    }

    @Override
    public void add(List<@Nullable Object> row) throws IOException {
      out.writeBoolean(true);
      for (Object value : row) {
        out.writeBoolean(value != null);
        if (value instanceof Long number) {
          out.writeLong(number);
        } else if (value != null) {
          byte[] bytes =
              value instanceof byte[] sealed
                  ? keys.open(what, sealed)
                  : value.toString().getBytes(UTF_8);
          out.writeInt(bytes.length);
          out.write(bytes);
        }
      }
    }

    @Override
    public void end() throws IOException {
      out.writeBoolean(false);
    }
  }
}
