package dev.sutler.store.backup;

import com.zaxxer.hikari.HikariDataSource;
import dev.sutler.store.migration.Migrations;
import dev.sutler.store.sql.BatchInserts;
import dev.sutler.store.sql.ConnectionPools;
import dev.sutler.store.sql.KeyCheck;
import dev.sutler.store.sql.Keyring;
import dev.sutler.store.sql.RowSink;
import dev.sutler.store.sql.Sql;
import dev.sutler.store.sql.SqlDialect;
import dev.sutler.store.sql.StatementCache;
import dev.sutler.store.sql.StoreException;
import dev.sutler.store.sql.StoreKey;
import dev.sutler.store.sql.TableScan;
import dev.sutler.store.sql.TableShape;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;

/**
 * A backup that has been read to its end and found whole, as a SQLite file of this version's
 * format. The rows go into tables of the backup's own format, which the ordinary migrations then
 * bring up to date; so a later version needs no code of its own to restore an older backup.
 */
public final class UnpackedBackup implements AutoCloseable {

  private final Path scratch;
  private final Keyring keys;
  private final StoreKey key;
  private Instant madeAt = Instant.EPOCH;

  private UnpackedBackup(Path scratch, Keyring keys) {
    this.scratch = scratch;
    this.keys = keys;
    this.key = keys.first();
  }

  /**
   * Touches no store, and makes no key.
   *
   * @param scratch a file that is this object's until it is closed; its values are sealed
   */
  public static UnpackedBackup of(Path file, Path keyFile, Path scratch) {
    UnpackedBackup backup = new UnpackedBackup(scratch, new Keyring(keyFile));
    try {
      backup.unpack(file);
      return backup;
    } catch (RuntimeException e) {
      backup.close();
      throw e;
    }
  }

  public Instant madeAt() {
    return madeAt;
  }

  /** The key that seals its values: the first in the key file. */
  public StoreKey key() {
    return key;
  }

  public Path keyFile() {
    return keys.file();
  }

  public void copyTo(RowSink sink) {
    try (HikariDataSource pool = ConnectionPools.sqlite(scratch);
        Connection connection = pool.getConnection()) {
      Sql sql = new Sql(new StatementCache.Fresh(connection), keys);
      for (TableShape table : TableShape.all(sql, SqlDialect.SQLITE)) {
        TableScan.copy(sql, table, sink);
      }
    } catch (SQLException | IOException e) {
      throw new StoreException("%s cannot be read: %s".formatted(scratch, e), e);
    }
  }

  @Override
  public void close() {
    for (String suffix : List.of("", "-wal", "-shm")) {
      Path file = scratch.resolveSibling(scratch.getFileName() + suffix);
      try {
        Files.deleteIfExists(file);
      } catch (IOException e) {
        throw new StoreException("%s cannot be removed: %s".formatted(file, e), e);
      }
    }
  }

  private void unpack(Path file) {
    // A restore that was killed has left its scratch file behind.
    close();
    try (InputStream in = Files.newInputStream(file);
        BackupReader reader = new BackupReader(in, file, keys);
        HikariDataSource pool = ConnectionPools.sqlite(scratch)) {
      madeAt = reader.madeAt();
      Migrations.run(pool, SqlDialect.SQLITE, reader.storeFormat());
      try (Connection connection = pool.getConnection()) {
        connection.setAutoCommit(false);
        Sql sql = new Sql(new StatementCache.Fresh(connection), keys);
        KeyCheck.set(sql, key);
        reader.copyTo(new BatchInserts(sql), key);
        connection.commit();
      }
      if (reader.storeFormat() < Migrations.FORMAT) {
        Migrations.run(pool, SqlDialect.SQLITE, Migrations.FORMAT);
      }
    } catch (NoSuchFileException e) {
      throw new StoreException("The backup %s does not exist.".formatted(file), e);
    } catch (EOFException e) {
      throw new StoreException("The backup %s is damaged: it is cut short.".formatted(file), e);
    } catch (IOException e) {
      throw new StoreException("The backup %s cannot be read: %s".formatted(file, e), e);
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
  }
}
