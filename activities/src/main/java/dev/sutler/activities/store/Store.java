package dev.sutler.activities.store;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The database, entered one transaction at a time. Safe for many threads and many processes. Every
 * method throws {@link StoreException}.
 */
public final class Store implements AutoCloseable {

  /** A file lock belongs to the whole process, so its threads must take turns by other means. */
  private static final Object SETTING_UP = new Object();

  private final HikariDataSource pool;
  private final Dialect dialect;
  private final Sealer sealer;

  /** SQLite has one writer, and makes the others poll for it. Queueing here is quicker and fair. */
  private final Lock writer = new ReentrantLock(true);

  private final List<Runnable> eventListeners = new CopyOnWriteArrayList<>();

  private Store(HikariDataSource pool, Dialect dialect, StoreKey key) {
    this.pool = pool;
    this.dialect = dialect;
    this.sealer = new Sealer(key);
  }

  /** Opens the store in this file. A new store gets a new key, unless the key file exists. */
  public static Store openSqlite(Path file, Path keyFile) {
    synchronized (SETTING_UP) {
      Path lockFile = file.resolveSibling(file.getFileName() + ".lock");
      try (FileChannel lock =
          FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        lock.lock();
        if (!Files.exists(file) && !Files.exists(keyFile)) {
          StoreKey.generate(keyFile);
        }
        StoreKey key = StoreKey.read(keyFile);
        return new Store(Pools.sqlite(file), Dialect.SQLITE, key).setUp();
      } catch (IOException e) {
        throw new StoreException("The store %s cannot be opened: %s".formatted(file, e), e);
      }
    }
  }

  /** Opens a store that several workers share. Each must be given the same key; none is made. */
  public static Store openPostgres(
      String jdbcUrl, @Nullable String user, @Nullable String password, Path keyFile) {
    StoreKey key = StoreKey.read(keyFile);
    return new Store(Pools.postgres(jdbcUrl, user, password), Dialect.POSTGRES, key).setUp();
  }

  /** Whether several workers can use it at once. */
  public boolean isShared() {
    return dialect == Dialect.POSTGRES;
  }

  /** Reads from one consistent snapshot. */
  public <T> T read(Function<Tables, T> work) {
    return transact(dialect.beginRead, work);
  }

  /** Changes one stack, whole or not at all, and durably. Writers of a stack go one at a time. */
  public <T> T write(String stack, Function<Tables, T> work) {
    return write(
        tables -> {
          tables.stacks().lock(stack);
          return work.apply(tables);
        });
  }

  /** Changes what belongs to no stack. */
  public <T> T write(Function<Tables, T> work) {
    if (isShared()) {
      return transact(dialect.beginWrite, work);
    }
    writer.lock();
    try {
      return transact(dialect.beginWrite, work);
    } finally {
      writer.unlock();
    }
  }

  /** How the connections are being used. */
  public HikariPoolMXBean pool() {
    return pool.getHikariPoolMXBean();
  }

  /** Seals what is kept outside the database under the same key, such as a saved plan. */
  public Sealer sealer() {
    return sealer;
  }

  /** Calls the listener whenever this process has committed an event. It must return at once. */
  public void onEvent(Runnable listener) {
    eventListeners.add(listener);
  }

  @Override
  public void close() {
    pool.close();
  }

  private Store setUp() {
    try {
      if (!read(tables -> Migrations.areDone(tables.sql(), dialect))) {
        Migrations.run(pool, dialect);
      }
      if (read(tables -> keyCheck(tables.sql())).isEmpty()) {
        write(
            tables ->
                tables
                    .sql()
                    .update(
                        "INSERT INTO key_checks VALUES (1, ?) ON CONFLICT DO NOTHING",
                        sealer.sealBytes(new byte[0])));
        // Another process may have been first, with another key.
        read(tables -> keyCheck(tables.sql()));
      }
      return this;
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private static Optional<byte[]> keyCheck(Sql sql) {
    return sql.first("SELECT body FROM key_checks", row -> sql.openBytes(row.getBytes(1)));
  }

  private <T> T transact(String begin, Function<Tables, T> work) {
    try (Connection connection = pool.getConnection();
        Statement control = connection.createStatement()) {
      control.execute(begin);
      boolean committed = false;
      try {
        Tables tables = new Tables(new Sql(connection, sealer));
        T result = work.apply(tables);
        control.execute("COMMIT");
        committed = true;
        if (tables.outbox().hasGrown()) {
          eventListeners.forEach(Runnable::run);
        }
        return result;
      } finally {
        if (!committed) {
          rollBack(connection, control);
        }
      }
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
  }

  private void rollBack(Connection connection, Statement control) {
    try {
      control.execute("ROLLBACK");
    } catch (SQLException e) {
      // Closing it ends whatever is left of the transaction, and the first failure is the one to
      // tell.
      pool.evictConnection(connection);
    }
  }
}
