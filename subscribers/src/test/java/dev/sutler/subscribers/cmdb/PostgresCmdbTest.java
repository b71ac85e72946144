package dev.sutler.subscribers.cmdb;

import dev.sutler.base.testing.PostgresServer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;

class PostgresCmdbTest extends CmdbContract {
  private final String url = PostgresServer.sharedUrl();
  private final Cmdb server = Cmdb.postgres(url, Map.of());
  private final List<String> schemas = new ArrayList<>();

  @Override
  Cmdb emptyDatabase() throws SQLException {
    String schema = "cmdb" + UUID.randomUUID().toString().replace("-", "");
    execute(server, "CREATE SCHEMA " + schema);
    schemas.add(schema);
    return Cmdb.postgres(url, Map.of("currentSchema", schema));
  }

  @AfterEach
  void dropSchemas() throws SQLException {
    try (server) {
      for (String schema : schemas) {
        execute(server, "DROP SCHEMA " + schema + " CASCADE");
      }
    }
  }
}
