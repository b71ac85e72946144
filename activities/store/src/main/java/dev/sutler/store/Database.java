package dev.sutler.store;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import dev.sutler.store.migration.BindingMigration;
import dev.sutler.store.migration.Migrations;
import dev.sutler.store.sql.ConnectionPools;
import dev.sutler.store.sql.GroupCommit;
import dev.sutler.store.sql.KeyCheck;
import dev.sutler.store.sql.Keyring;
import dev.sutler.store.sql.OpenedValues;
import dev.sutler.store.sql.SealedColumn;
import dev.sutler.store.sql.Sealer;
import dev.sutler.store.sql.Sql;
import dev.sutler.store.sql.SqlDialect;
import dev.sutler.store.sql.StatementCache;
import dev.sutler.store.sql.StoreException;
import dev.sutler.store.sql.StoreKey;
import dev.sutler.store.sql.Transaction;
import dev.sutler.store.table.Leases;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The database, entered one transaction at a time. Safe for many threads and many processes. Every
 * method throws {@link StoreException}.
 */
public final class Database implements AutoCloseable {

  /** A file lock belongs to the whole process, so its threads must take turns by other means. */
  private static final Object SETTING_UP = new Object();

  private final HikariDataSource pool;
  private final SqlDialect dialect;
  private final Keyring keys;

  private final StatementCache.Cache statements = new StatementCache.Cache();
  private final OpenedValues opened = new OpenedValues();
  private final GroupCommit sqliteWriters;

  private final List<Runnable> eventListeners = new CopyOnWriteArrayList<>();

  private Database(HikariDataSource pool, SqlDialect dialect, Keyring keys) {
    this.pool = pool;
    this.dialect = dialect;
    this.keys = keys;
    this.sqliteWriters =
        new GroupCommit(() -> Transaction.begin(pool, statements, dialect.beginWrite));
  }

  /** Opens the store in this file. A new store gets a new key, unless the key file exists. */
  public static Database openSqlite(Path file, Path keyFile) {
    return sqlite(file, keyFile).with(Database::checkKey);
  }

  /** Like {@link #openSqlite}, whichever key the store has. */
  public static Database sqlite(Path file, Path keyFile) {
    synchronized (SETTING_UP) {
      Path lockFile = file.resolveSibling(file.getFileName() + ".lock");
      try (FileChannel lock =
          FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        lock.lock();
        if (!Files.exists(file) && !Files.exists(keyFile)) {
          StoreKey.generate(keyFile);
        }
        Keyring keys = new Keyring(keyFile);
        return new Database(ConnectionPools.sqlite(file), SqlDialect.SQLITE, keys)
            .with(Database::migrate);
      } catch (IOException e) {
        throw new StoreException("The store %s cannot be opened: %s".formatted(file, e), e);
      }
    }
  }

  /** Opens a store that several workers share. Each must be given the same key; none is made. */
  public static Database openPostgres(
      String jdbcUrl, @Nullable String user, @Nullable String password, Path keyFile) {
    return postgres(jdbcUrl, user, password, keyFile).with(Database::checkKey);
  }

  /** Like {@link #openPostgres}, whichever key the store has. */
  public static Database postgres(
      String jdbcUrl, @Nullable String user, @Nullable String password, Path keyFile) {
    Keyring keys = new Keyring(keyFile);
    return new Database(
            ConnectionPools.postgres(jdbcUrl, user, password), SqlDialect.POSTGRES, keys)
        .with(Database::migrate);
  }

  /** Whether several workers can use it at once. */
  public boolean isShared() {
    return dialect == SqlDialect.POSTGRES;
  }

  /** Reads from one consistent snapshot. */
  public <T> T read(Function<SystemTables, T> work) {
    return transact(dialect.beginRead, transaction -> work.apply(tablesOf(transaction)));
  }

  /** Reads with no transaction, which for work of one statement saves two round trips of three. */
  public <T> T lookUp(Function<SystemTables, T> work) {
    try (Transaction none = Transaction.none(pool, statements)) {
      return work.apply(tablesOf(none));
    }
  }

  /** The time by the database's clock, which for SQLite is this machine's. */
  public Instant now() {
    return isShared() ? lookUp(tables -> new Leases(tables.sql()).now()) : Instant.now();
  }

  /** Writes whole or not at all, and durably. */
  public <T> T write(Function<SystemTables, T> work) {
    return inTurn(dialect.beginWrite, work);
  }

  /** Waits for the writes that are under way, in any process, and keeps others out meanwhile. */
  public <T> T writeAlone(Function<SystemTables, T> work) {
    return inTurn(dialect.beginAlone, work);
  }

  public Keyring keys() {
    return keys;
  }

  public SqlDialect dialect() {
    return dialect;
  }

  private <T> T inTurn(String begin, Function<SystemTables, T> work) {
    record Written<T>(T result, boolean announced) {}
    Function<Transaction, Written<T>> writing =
        transaction -> {
          SystemTables tables = tablesOf(transaction);
          return new Written<>(work.apply(tables), tables.outbox().hasGrown());
        };
    Written<T> written = isShared() ? transact(begin, writing) : sqliteWriters.write(writing);
    if (written.announced()) {
      eventListeners.forEach(Runnable::run);
    }
    return written.result();
  }

  /** How the connections are being used. */
  public HikariPoolMXBean pool() {
    return pool.getHikariPoolMXBean();
  }

  /** Seals what is kept outside the database under the same key, such as a saved plan. */
  public Sealer sealer() {
    return new Sealer(() -> read(tables -> tables.sql().sealingKey()), keys::keyOf);
  }

  /** Calls the listener whenever this process has committed an event. It must return at once. */
  public void onEvent(Runnable listener) {
    eventListeners.add(listener);
  }

  @Override
  public void close() {
    pool.close();
  }

  private Database with(Consumer<Database> setUp) {
    try {
      setUp.accept(this);
      return this;
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private void migrate() {
    if (!read(tables -> Migrations.areDone(tables.sql(), dialect))) {
      Migrations.run(pool, dialect, Migrations.FORMAT);
    }
  }

  private void checkKey() {
    // Another process may be first to give a new store its key, so the row is read back.
    byte[] check =
        read(tables -> KeyCheck.find(tables.sql()))
            .orElseGet(
                () ->
                    write(
                        tables -> {
                          KeyCheck.setIfAbsent(tables.sql(), keys.first());
                          return KeyCheck.find(tables.sql()).orElseThrow();
                        }));
    if (StoreKey.isBound(check)) {
      keys.keyOf("The store", check).open(SealedColumn.KEY_CHECK.at(), check);
    } else {
      writeAlone(
          tables -> {
            BindingMigration.run(tables.sql(), dialect, keys);
            return tables;
          });
    }
  }

  private <T> T transact(String begin, Function<Transaction, T> work) {
    try (Transaction transaction = Transaction.begin(pool, statements, begin)) {
      T result = work.apply(transaction);
      transaction.commit();
      return result;
    }
  }

  private SystemTables tablesOf(Transaction transaction) {
    return new SystemTables(new Sql(transaction.statements(), keys, opened));
  }
}
