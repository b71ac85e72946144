package dev.sutler.subscribers.cmdb;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parameterized SQL on one connection. */
record CmdbSql(Connection connection) {

  interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Returns the number of rows that changed. */
  int update(String sql, @Nullable Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      return bind(statement, values).executeUpdate();
    }
  }

  <T> List<T> query(String sql, Row<T> reader, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql);
        ResultSet rows = bind(statement, values).executeQuery()) {
      List<T> found = new ArrayList<>();
      while (rows.next()) {
        found.add(reader.read(rows));
      }
      return found;
    }
  }

  private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] values)
      throws SQLException {
    for (int i = 0; i < values.length; i++) {
      // PostgreSQL's text cannot hold a NUL, and both databases are to have the same rows.
      statement.setObject(
          i + 1, values[i] instanceof String text ? text.replace('\0', '\uFFFD') : values[i]);
    }
    return statement;
  }
}
