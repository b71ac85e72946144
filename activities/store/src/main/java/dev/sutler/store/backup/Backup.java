package dev.sutler.store.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sutler.base.file.AtomicFiles;
import dev.sutler.store.Database;
import dev.sutler.store.SystemTables;
import dev.sutler.store.migration.Migrations;
import dev.sutler.store.sql.Keyring;
import dev.sutler.store.sql.RowSink;
import dev.sutler.store.sql.SealedColumn;
import dev.sutler.store.sql.Sql;
import dev.sutler.store.sql.StoreException;
import dev.sutler.store.sql.StoreKey;
import dev.sutler.store.sql.TableScan;
import dev.sutler.store.sql.TableShape;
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
  public static Summary write(Database store, Path file) {
    AtomicReference<Summary> summary = new AtomicReference<>();
    try {
      refuseToLose(file, store);
      // The snapshot ends before the wait for the disk, which PostgreSQL might find too long.
      AtomicFiles.writePrivate(
          file, out -> summary.set(store.read(tables -> snapshot(store, tables, out))));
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

  private static Summary snapshot(Database store, SystemTables tables, OutputStream file) {
    StoreKey key = tables.sql().sealingKey();
    try {
      writeTables(store, tables.sql(), key, file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Summary(
        countStacks(tables), count(tables, "runs WHERE ended_at IS NULL"), key.name());
  }

  /** The name of any workspace but a stack's default has a slash. */
  private static int countStacks(SystemTables tables) {
    return count(tables, "stacks WHERE name NOT LIKE '%/%'");
  }

  private static int count(SystemTables tables, String rows) {
    return (int) tables.sql().number("SELECT COUNT(*) FROM " + rows);
  }

  private static void writeTables(Database store, Sql sql, StoreKey key, OutputStream file)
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
        TableScan.copy(sql, table, new Rows(out, store.keys()));
      }
    }
    sealed.finish();
  }

  /** Reads past the start of a file, and says whether that is a backup's. */
  static boolean beginsAsOne(InputStream in) throws IOException {
    return new String(in.readNBytes(MAGIC.length()), UTF_8).equals(MAGIC);
  }

  private static void refuseToLose(Path file, Database store) throws IOException {
    if (!Files.exists(file)) {
      return;
    }
    if (!Files.isRegularFile(file) || !isBackupOrEmpty(file)) {
      throw new StoreException(
          "%s exists, and is no backup. Name another file.".formatted(file), null);
    }
    if (Files.size(file) > 0 && store.read(Backup::countStacks) == 0) {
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

  private static final class Rows implements RowSink {
    private final DataOutputStream out;
    private final Keyring keys;
    private String table = "";
    private List<TableShape.Column> columns = List.of();

    Rows(DataOutputStream out, Keyring keys) {
      this.out = out;
      this.keys = keys;
    }

    @Override
    public void begin(String table, List<TableShape.Column> columns) throws IOException {
      this.table = table;
      this.columns = columns;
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
      for (int i = 0; i < row.size(); i++) {
        Object value = row.get(i);
        out.writeBoolean(value != null);
        if (value instanceof Long number) {
          out.writeLong(number);
        } else if (value != null) {
          byte[] bytes =
              value instanceof byte[] sealed
                  ? keys.open(SealedColumn.of(table, columns.get(i)).in(columns, row), sealed)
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
