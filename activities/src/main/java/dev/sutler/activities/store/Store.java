package dev.sutler.activities.store;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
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
  private final Keyring keys;

  private final Statements.Cache statements = new Statements.Cache();
  private final GroupCommit sqliteWriters;

  private final List<Runnable> eventListeners = new CopyOnWriteArrayList<>();

  private Store(HikariDataSource pool, Dialect dialect, Keyring keys) {
    this.pool = pool;
    this.dialect = dialect;
    this.keys = keys;
    this.sqliteWriters =
        new GroupCommit(() -> Transaction.begin(pool, statements, dialect.beginWrite));
  }

  /** Opens the store in this file. A new store gets a new key, unless the key file exists. */
  public static Store openSqlite(Path file, Path keyFile) {
    return sqlite(file, keyFile).with(Store::checkKey);
  }

  /** Like {@link #openSqlite}, whichever key the store has. */
  static Store sqlite(Path file, Path keyFile) {
    synchronized (SETTING_UP) {
      Path lockFile = file.resolveSibling(file.getFileName() + ".lock");
      try (FileChannel lock =
          FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        lock.lock();
        if (!Files.exists(file) && !Files.exists(keyFile)) {
          StoreKey.generate(keyFile);
        }
        Keyring keys = new Keyring(keyFile);
        return new Store(Pools.sqlite(file), Dialect.SQLITE, keys).with(Store::migrate);
      } catch (IOException e) {
        throw new StoreException("The store %s cannot be opened: %s".formatted(file, e), e);
      }
    }
  }

  /** Opens a store that several workers share. Each must be given the same key; none is made. */
  public static Store openPostgres(
      String jdbcUrl, @Nullable String user, @Nullable String password, Path keyFile) {
    return postgres(jdbcUrl, user, password, keyFile).with(Store::checkKey);
  }

  /** Like {@link #openPostgres}, whichever key the store has. */
  static Store postgres(
      String jdbcUrl, @Nullable String user, @Nullable String password, Path keyFile) {
    Keyring keys = new Keyring(keyFile);
    return new Store(Pools.postgres(jdbcUrl, user, password), Dialect.POSTGRES, keys)
        .with(Store::migrate);
  }

  /** Whether several workers can use it at once. */
  public boolean isShared() {
    return dialect == Dialect.POSTGRES;
  }

  /** Reads from one consistent snapshot. */
  public <T> T read(Function<Tables, T> work) {
    return transact(dialect.beginRead, transaction -> work.apply(tablesOf(transaction)));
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
    return inTurn(dialect.beginWrite, work);
  }

  /** Waits for the writes that are under way, in any process, and keeps others out meanwhile. */
  <T> T writeAlone(Function<Tables, T> work) {
    return inTurn(dialect.beginAlone, work);
  }

  Keyring keys() {
    return keys;
  }

  Dialect dialect() {
    return dialect;
  }

  private <T> T inTurn(String begin, Function<Tables, T> work) {
    record Written<T>(T result, boolean announced) {}
    Function<Transaction, Written<T>> writing =
        transaction -> {
          Tables tables = tablesOf(transaction);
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

  private Store with(Consumer<Store> setUp) {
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
    keys.open("The store", check);
  }

  private <T> T transact(String begin, Function<Transaction, T> work) {
    try (Transaction transaction = Transaction.begin(pool, statements, begin)) {
      T result = work.apply(transaction);
      transaction.commit();
      return result;
    }
  }

  private Tables tablesOf(Transaction transaction) {
    return new Tables(new Sql(transaction.statements(), keys));
  }
}
