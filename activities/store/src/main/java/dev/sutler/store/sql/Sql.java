package dev.sutler.store.sql;

import static java.util.Objects.requireNonNullElse;

import dev.sutler.schemas.WorkspaceId;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Parameterised statements on one connection. */
public final class Sql {

  private static final String STORED_VALUE = "The store";

  private final StatementCache statements;
  private final Keyring keys;
  private final OpenedValues opened;
  private @Nullable StoreKey sealingKey;
  private @Nullable Object began;

  public Sql(StatementCache statements, Keyring keys) {
    this(statements, keys, new OpenedValues());
  }

  public Sql(StatementCache statements, Keyring keys, OpenedValues opened) {
    this.opened = opened;
    this.statements = statements;
    this.keys = keys;
  }

  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Runs a statement, and says how many rows it changed. */
  public int update(String statement, @Nullable Object... parameters) {
    return statements.use(statement, prepared -> bound(prepared, parameters).executeUpdate());
  }

  /** Runs a statement once for each set of parameters, in few round trips. */
  public void updateAll(String statement, List<List<@Nullable Object>> parameters) {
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

  public <T> List<T> list(String query, RowReader<T> reader, @Nullable Object... parameters) {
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

  public <T> Optional<T> first(String query, RowReader<T> reader, @Nullable Object... parameters) {
    List<T> rows = list(query, reader, parameters);
    return rows.isEmpty() ? Optional.empty() : Optional.of(rows.get(0));
  }

  public boolean exists(String query, @Nullable Object... parameters) {
    return first(query, row -> true, parameters).isPresent();
  }

  /** The first column of the first row, or 0 if there is none. */
  public long number(String query, @Nullable Object... parameters) {
    return first(query, row -> row.getLong(1), parameters).orElse(0L);
  }

  /** The first column of each row. */
  public List<String> strings(String query, @Nullable Object... parameters) {
    return list(query, row -> row.getString(1), parameters);
  }

  /** The database's time, which in PostgreSQL stands still for the length of a transaction. */
  public Instant now() {
    if (began == null) {
      // SQLite answers with text, in whole seconds, and its clock is this machine's.
      began = first("SELECT CURRENT_TIMESTAMP", row -> row.getObject(1)).orElseThrow();
    }
    return began instanceof Timestamp time ? time.toInstant() : Instant.now();
  }

  /** The store's key, which cannot change while a transaction writes. */
  public StoreKey sealingKey() {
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

  public byte[] seal(SealedCell cell, Object value) {
    return sealBytes(cell, Sealer.toJson(value));
  }

  /** Like {@link #seal}, for a value that {@link #openShared} is about to be asked for. */
  public <T> byte[] sealShared(SealedCell cell, T value, Class<T> type) {
    byte[] sealed = seal(cell, value);
    var unused = opened.get(cell, sealed, type, () -> value);
    return sealed;
  }

  public byte[] sealBytes(SealedCell cell, byte[] bytes) {
    return sealingKey().seal(cell, bytes);
  }

  public byte[] openBytes(SealedCell cell, byte[] sealed) {
    return keyOf(STORED_VALUE, sealed).open(cell, sealed);
  }

  public <T> T open(SealedCell cell, byte[] sealed, Class<T> type) {
    return Sealer.fromJson(STORED_VALUE, openBytes(cell, sealed), type);
  }

  /** Like {@link #open}, for an immutable value that is read again and again. */
  public <T> T openShared(SealedCell cell, byte[] sealed, Class<T> type) {
    return opened.get(cell, sealed, type, () -> open(cell, sealed, type));
  }

  /** Reads a row's first column with {@link #openShared}. */
  public <T> RowReader<T> shared(SealedCell cell, Class<T> type) {
    return row -> openShared(cell, row.getBytes(1), type);
  }

  public <T> @Nullable T openIfAny(SealedCell cell, byte @Nullable [] sealed, Class<T> type) {
    return sealed == null ? null : open(cell, sealed, type);
  }

  /** Reads the sealed value in a row's first column. */
  public <T> RowReader<T> sealed(SealedCell cell, Class<T> type) {
    return row -> open(cell, row.getBytes(1), type);
  }

  /** The same value, sealed for another cell. */
  public byte[] moved(SealedCell from, SealedCell to, byte[] sealed) {
    return sealBytes(to, openBytes(from, sealed));
  }

  public static StoreException failure(SQLException e) {
    return SqlDialect.isPermanent(e)
        ? new StoreException("The store cannot be used: " + e.getMessage(), e)
        : new StoreException.Unavailable(e);
  }

  private static PreparedStatement bound(PreparedStatement prepared, @Nullable Object... parameters)
      throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      prepared.setObject(i + 1, stored(parameters[i]));
    }
    return prepared;
  }

  /** A parameter as the database holds it. */
  static @Nullable Object stored(@Nullable Object parameter) {
    if (parameter instanceof WorkspaceId workspace) {
      return WorkspaceKey.of(workspace);
    }
    return parameter instanceof Instant time ? time.toEpochMilli() : parameter;
  }
}
