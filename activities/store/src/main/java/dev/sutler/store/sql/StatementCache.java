package dev.sutler.store.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.sqlite.SQLiteConnection;

/** Prepares the statements of one connection. */
public interface StatementCache {
  /** Work with a statement, which must not outlive it. */
  interface Use<T> {
    T of(PreparedStatement prepared) throws SQLException;
  }

  /** Throws {@link StoreException}. */
  <T> T use(String sql, Use<T> work);

  /** Keeps SQLite's statements compiled, as PostgreSQL's driver does by itself. */
  final class Cache {
    private final Map<Connection, StatementCache> kept = new ConcurrentHashMap<>();

    StatementCache of(Connection pooled) throws SQLException {
      if (!pooled.isWrapperFor(SQLiteConnection.class)) {
        return new Fresh(pooled);
      }
      // The pool would close the statements that were made through it.
      Connection own = pooled.unwrap(SQLiteConnection.class);
      if (!kept.containsKey(own)) {
        for (Connection other : Set.copyOf(kept.keySet())) {
          if (other.isClosed()) {
            kept.remove(other);
          }
        }
      }
      return kept.computeIfAbsent(own, Kept::new);
    }
  }

  /** Prepares a statement for each use. */
  record Fresh(Connection connection) implements StatementCache {
    @Override
    public <T> T use(String sql, Use<T> work) {
      try (PreparedStatement prepared = connection.prepareStatement(sql)) {
        return work.of(prepared);
      } catch (SQLException e) {
        throw Sql.failure(e);
      }
    }
  }

  /** Prepares a statement again only after it has failed. Closing the connection closes them. */
  final class Kept implements StatementCache {
    private final Connection connection;
    private final Map<String, PreparedStatement> idle = new HashMap<>();

    private Kept(Connection connection) {
      this.connection = connection;
    }

    @Override
    public <T> T use(String sql, Use<T> work) {
      try {
        PreparedStatement prepared = idle.remove(sql);
        if (prepared == null) {
          prepared = connection.prepareStatement(sql);
        }
        PreparedStatement unwanted = prepared;
        try {
          T result = work.of(prepared);
          prepared.clearParameters();
          unwanted = idle.put(sql, prepared);
          return result;
        } finally {
          if (unwanted != null) {
            unwanted.close();
          }
        }
      } catch (SQLException e) {
        throw Sql.failure(e);
      }
    }
  }
}
