package dev.sutler.runtime.service.direct;

import dev.sutler.base.testing.PostgresServer;
import dev.sutler.runtime.table.Store;
import dev.sutler.store.Database;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The same on PostgreSQL, in a schema of each test's own. */
class PostgresStackServiceTest extends StackServiceTest {
  private final String schema = "test_" + UUID.randomUUID().toString().replace("-", "");

  @BeforeEach
  void usePostgres() throws SQLException {
    execute("CREATE SCHEMA " + schema);
    String server = PostgresServer.sharedUrl();
    String url = server + (server.contains("?") ? "&" : "?") + "currentSchema=" + schema;
    store.close();
    store = new Store(Database.openPostgres(url, null, null, folder.resolve("key")));
  }

  @AfterEach
  void dropSchema() throws SQLException {
    execute("DROP SCHEMA " + schema + " CASCADE");
  }

  private static void execute(String statement) throws SQLException {
    try (var connection = DriverManager.getConnection(PostgresServer.sharedUrl());
        Statement sql = connection.createStatement()) {
      sql.execute(statement);
    }
  }
}
