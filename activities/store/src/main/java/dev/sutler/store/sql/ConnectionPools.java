package dev.sutler.store.sql;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Path;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/** Connections to each kind of database, set up as the store's guarantees need. */
public final class ConnectionPools {

  private static final int SQLITE_CONNECTIONS = 8;
  private static final int POSTGRES_CONNECTIONS = 16;
  private static final int TIMEOUT_SECONDS = 30;

  private ConnectionPools() {}

  public static HikariDataSource sqlite(Path file) {
    SQLiteConfig sqlite = new SQLiteConfig();
    sqlite.setJournalMode(SQLiteConfig.JournalMode.WAL);
    // An attempt may start only once its record would outlive a loss of power.
    sqlite.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    sqlite.setBusyTimeout(TIMEOUT_SECONDS * 1000);
    sqlite.enforceForeignKeys(true);
    sqlite.setGetGeneratedKeys(false);
    SQLiteDataSource source = new SQLiteDataSource(sqlite);
    source.setUrl("jdbc:sqlite:" + file.toAbsolutePath().toUri());
    // A checkpoint holds up all writers, and copies a page once however often it was written.
    String setUp = "PRAGMA wal_autocheckpoint = 4000";
    return pool(source, SQLITE_CONNECTIONS, setUp, "The store " + file);
  }

  public static HikariDataSource postgres(
      String jdbcUrl, @Nullable String user, @Nullable String password) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setSocketTimeout(4 * TIMEOUT_SECONDS);
    source.setTcpKeepAlive(true);
    source.setApplicationName("sutler");
    try {
      source.setUrl(jdbcUrl);
    } catch (IllegalArgumentException e) {
      // The driver's message repeats the URL, which may hold a password.
      throw new StoreException(
          "The database's URL is not one that PostgreSQL's driver can read.", null);
    }
    if (user != null) {
      source.setUser(user);
    }
    if (password != null) {
      source.setPassword(password);
    }
    // A worker that is paused inside a transaction must not keep its stack's row from its
    // successor.
    String setUp = "SET idle_in_transaction_session_timeout = '20s'";
    return pool(source, POSTGRES_CONNECTIONS, setUp, "The store in PostgreSQL");
  }

  private static HikariDataSource pool(DataSource source, int size, String setUp, String name) {
    try {
      // The pool would wait out its timeout before it told of a wrong password or a damaged file.
      source.getConnection().close();
    } catch (SQLException e) {
      throw SqlDialect.isPermanent(e)
          ? new StoreException(name + " cannot be opened: " + e.getMessage(), e)
          : new StoreException.Unavailable(e);
    }
    HikariConfig pool = new HikariConfig();
    pool.setDataSource(source);
    pool.setConnectionInitSql(setUp);
    pool.setPoolName("store");
    pool.setMaximumPoolSize(size);
    pool.setMinimumIdle(1);
    pool.setInitializationFailTimeout(-1);
    return new HikariDataSource(pool);
  }
}
