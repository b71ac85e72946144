package dev.sutler.activities.store;

import static java.util.Objects.requireNonNullElse;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Parameterised statements on one connection. */
final class Sql {

  private static final String STORED_VALUE = "The store";

  private final Statements statements;
  private final Keyring keys;
  private final Sealer sealer = new Sealer(this::sealingKey, this::keyOf);
  private @Nullable StoreKey sealingKey;

  Sql(Statements statements, Keyring keys) {
    this.statements = statements;
    this.keys = keys;
  }

  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Runs a statement, and says how many rows it changed. */
  int update(String statement, @Nullable Object... parameters) {
    return statements.use(statement, prepared -> bound(prepared, parameters).executeUpdate());
  }

  /** Runs a statement once for each set of parameters, in few round trips. */
  void updateAll(String statement, List<List<@Nullable Object>> parameters) {
    statements.use(
        statement,
        prepared -> {
          for (List<@Nullable Object> one : parameters) {
            bound(prepared, one.toArray()).addBatch();
          }
          try {
            return prepared.executeBatch();
          } catch (SQLException e) {
            // PostgreSQL's driver would quote the statement with all its values.
            throw requireNonNullElse(e.getNextException(), e);
          }
        });
  }

  <T> List<T> list(String query, RowReader<T> reader, @Nullable Object... parameters) {
    return statements.use(
        query,
        prepared -> {
          try (ResultSet rows = bound(prepared, parameters).executeQuery()) {
            List<T> results = new ArrayList<>();
            while (rows.next()) {
              results.add(reader.read(rows));
            }
            return results;
          }
        });
  }

  <T> Optional<T> first(String query, RowReader<T> reader, @Nullable Object... parameters) {
    return list(query, reader, parameters).stream().findFirst();
  }

  /** The store's key, which cannot change while a transaction writes. */
  StoreKey sealingKey() {
    if (sealingKey == null) {
      sealingKey = keyOf(STORED_VALUE, KeyCheck.find(this).orElseThrow());
    }
    return sealingKey;
  }

  private StoreKey keyOf(String what, byte[] sealed) {
    try {
      return keys.keyOf(what, sealed);
    } catch (StoreException.WrongKey e) {
      throw new StoreException.Unavailable(e);
    }
  }

  byte[] seal(Object value) {
    return sealer.seal(value);
  }

  byte[] sealBytes(byte[] bytes) {
    return sealer.sealBytes(bytes);
  }

  byte[] openBytes(byte[] sealed) {
    return sealer.openBytes(STORED_VALUE, sealed);
  }

  <T> T open(byte[] sealed, Class<T> type) {
    return sealer.open(STORED_VALUE, sealed, type);
  }

  <T> @Nullable T openIfAny(byte @Nullable [] sealed, Class<T> type) {
    return sealed == null ? null : open(sealed, type);
  }

  /** Reads the sealed value in a row's first column. */
  <T> RowReader<T> sealed(Class<T> type) {
    return row -> open(row.getBytes(1), type);
  }

  static StoreException failure(SQLException e) {
    return Dialect.isPermanent(e)
        ? new StoreException("The store cannot be used: " + e.getMessage(), e)
        : new StoreException.Unavailable(e);
  }

  private static PreparedStatement bound(PreparedStatement prepared, @Nullable Object... parameters)
      throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      prepared.setObject(
          i + 1, parameters[i] instanceof Instant time ? time.toEpochMilli() : parameters[i]);
    }
    return prepared;
  }
}
