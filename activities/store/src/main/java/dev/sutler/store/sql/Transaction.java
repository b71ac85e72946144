package dev.sutler.store.sql;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** A transaction on one of the pool's connections, which closing gives back. */
public final class Transaction implements AutoCloseable {
  private final HikariDataSource pool;
  private final Connection connection;
  private final StatementCache statements;
  private boolean open;

  private Transaction(HikariDataSource pool, Connection connection, StatementCache statements) {
    this.pool = pool;
    this.connection = connection;
    this.statements = statements;
  }

  /** A connection on which each statement is a transaction of its own. */
  public static Transaction none(HikariDataSource pool, StatementCache.Cache cache) {
    try {
      Connection connection = pool.getConnection();
      return new Transaction(pool, connection, cache.of(connection));
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
  }

  public static Transaction begin(HikariDataSource pool, StatementCache.Cache cache, String begin) {
    Transaction transaction = none(pool, cache);
    transaction.open = true;
    try {
      transaction.execute(begin);
      return transaction;
    } catch (RuntimeException e) {
      transaction.close();
      throw e;
    }
  }

  public StatementCache statements() {
    return statements;
  }

  void execute(String control) {
    statements.use(control, PreparedStatement::execute);
  }

  public void commit() {
    execute("COMMIT");
    open = false;
  }

  @Override
  public void close() {
    try {
      if (open) {
        execute("ROLLBACK");
      }
      connection.close();
    } catch (SQLException | StoreException e) {
      // Closing it ends whatever is left of the transaction, and the first failure is the one to
      // tell.
      pool.evictConnection(connection);
    }
  }
}
