package dev.sutler.subscribers.cmdb;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.sutler.client.events.Subscription;
import dev.sutler.schemas.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;

/**
 * A CMDB's database. Nothing connects before it is needed, and whatever does throws {@link
 * CmdbException} if it cannot. Safe for many threads.
 */
public final class Cmdb implements AutoCloseable {
  static final ObjectMapper JSON = Json.newMapper();

  /** The number of the last script in {@code migrations/}. */
  private static final int FORMAT = 1;

  private static final int PATIENCE_MILLIS = 5_000;

  private final HikariDataSource pool;

  private Cmdb(String jdbcUrl, Map<String, String> properties) {
    HikariConfig config = new HikariConfig();
    config.setPoolName("cmdb");
    config.setJdbcUrl(jdbcUrl);
    properties.forEach(config::addDataSourceProperty);
    config.setMinimumIdle(0);
    // Flyway takes two connections.
    config.setMaximumPoolSize(2);
    config.setConnectionTimeout(PATIENCE_MILLIS);
    config.setInitializationFailTimeout(-1);
    this.pool = new HikariDataSource(config);
  }

  /** A CMDB in a SQLite file, which others can read while it is written. */
  public static Cmdb sqlite(Path file) {
    return new Cmdb(
        "jdbc:sqlite:" + file.toUri(),
        Map.of("journal_mode", "WAL", "synchronous", "NORMAL", "busy_timeout", "30000"));
  }

  /** A CMDB in PostgreSQL. The properties are the driver's, such as {@code password}. */
  public static Cmdb postgres(String jdbcUrl, Map<String, String> properties) {
    Map<String, String> all = new HashMap<>(properties);
    // Without it a server that vanishes in mid-statement is waited for for ever.
    all.putIfAbsent("socketTimeout", "60");
    return new Cmdb(jdbcUrl, all);
  }

  /** Makes or updates the tables, and returns the name of this database's own consumer group. */
  public String prepare() {
    refuseNewerFormat();
    try {
      Flyway.configure(Cmdb.class.getClassLoader())
          .dataSource(pool)
          .table("cmdb_migrations")
          .locations("classpath:dev/sutler/subscribers/cmdb/migrations")
          // The database may hold other tables.
          .baselineOnMigrate(true)
          .baselineVersion("0")
          // Tables from a newer version are refused.
          .ignoreMigrationPatterns(new String[0])
          .placeholders(Map.of("group", "sutler-cmdb-" + UUID.randomUUID()))
          .load()
          .migrate();
    } catch (FlywayException e) {
      throw new CmdbException(e);
    }
    return query("SELECT name FROM cmdb_group", row -> row.getString(1)).get(0);
  }

  /** Starts filling the tables, once they are {@linkplain #prepare prepared}. */
  public Subscription subscribe(Map<String, String> kafka, String group) {
    return Subscription.builder(kafka, group).fromBeginning().startBatches(new Recorder(this));
  }

  /**
   * Whether a subscriber has made the tables.
   *
   * @throws CmdbException if one of a newer version has
   */
  public boolean isPrepared() {
    refuseNewerFormat();
    return hasTable("cmdb_group");
  }

  private void refuseNewerFormat() {
    String latest = "SELECT MAX(CAST(version AS INTEGER)) FROM cmdb_migrations WHERE success";
    int found = hasTable("cmdb_migrations") ? query(latest, row -> row.getInt(1)).get(0) : 0;
    if (found > FORMAT) {
      throw new CmdbException(
          "The CMDB has format %d, and this version of Sutler knows formats up to %d. Upgrade Sutler."
              .formatted(found, FORMAT));
    }
  }

  private boolean hasTable(String name) {
    try (Connection connection = connect();
        ResultSet tables =
            connection.getMetaData().getTables(null, connection.getSchema(), name, null)) {
      return tables.next();
    } catch (SQLException e) {
      throw new CmdbException(e);
    }
  }

  /** By partition, the offset before which every event is in the tables. */
  public Map<Integer, Long> offsets() {
    return query(
            "SELECT kafka_partition, next_offset FROM cmdb_offsets",
            row -> Map.entry(row.getInt(1), row.getLong(2)))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** All that exists, by stack and address, whatever the database's collation. */
  public List<Item> items() {
    return query("SELECT * FROM cmdb_instances", Cmdb::item).stream()
        .sorted(
            Comparator.comparing(Item::stack)
                .thenComparing(Item::address)
                .thenComparing(item -> item.replacedBy() != null)
                .thenComparing(Item::instanceId))
        .toList();
  }

  @Override
  public void close() {
    pool.close();
  }

  Connection connect() throws SQLException {
    return pool.getConnection();
  }

  <T> List<T> query(String sql, Statements.Row<T> reader) {
    try (Connection connection = connect()) {
      return new Statements(connection).query(sql, reader);
    } catch (SQLException | IOException e) {
      throw new CmdbException(e);
    }
  }

  private static Item item(ResultSet row) throws SQLException, IOException {
    return new Item(
        row.getString("stack"),
        row.getString("address"),
        row.getString("status"),
        row.getString("type"),
        row.getString("instance_id"),
        row.getString("provider_id"),
        row.getString("taint_cause"),
        row.getString("replaced_by"),
        row.getString("host"),
        row.getObject("port") instanceof Number port ? port.intValue() : null,
        row.getString("login"),
        JSON.readTree(row.getString("attributes")),
        row.getBoolean("truncated"),
        row.getString("created_at"),
        row.getString("updated_at"),
        row.getString("run_id"),
        row.getString("correlation_id"),
        row.getString("actor"));
  }
}
