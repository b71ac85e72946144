package dev.sutler.subscribers.cmdb;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sutler.base.testing.Installed;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.utility.DockerImageName;

/** The CMDB's contract on PostgreSQL in a container. */
class CmdbContainerTest extends CmdbContract {
  private static final String IMAGE =
      System.getenv().getOrDefault("SUTLER_TEST_POSTGRES_IMAGE", "postgres:17.6");
  private static PostgreSQLContainer server;

  @BeforeAll
  static void startServer() {
    server =
        new PostgreSQLContainer(DockerImageName.parse(IMAGE).asCompatibleSubstituteFor("postgres"));
    assumeTrue(DockerClientFactory.instance().isDockerAvailable(), Installed.NO_DOCKER);
    server.withStartupTimeout(Duration.ofMinutes(3)).start();
  }

  @AfterAll
  static void stopServer() {
    server.stop();
  }

  @Override
  Cmdb emptyDatabase() throws SQLException {
    String schema = "cmdb" + UUID.randomUUID().toString().replace("-", "");
    try (var connection = server.createConnection("");
        Statement sql = connection.createStatement()) {
      sql.execute("CREATE SCHEMA " + schema);
    }
    return Cmdb.postgres(
        server.getJdbcUrl(),
        Map.of(
            "currentSchema",
            schema,
            "user",
            server.getUsername(),
            "password",
            server.getPassword()));
  }
}
