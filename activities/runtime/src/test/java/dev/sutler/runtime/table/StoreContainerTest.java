package dev.sutler.runtime.table;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sutler.base.testing.Installed;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.utility.DockerImageName;

/** The store's contract on PostgreSQL in a container. */
class StoreContainerTest extends PostgresStoreTest {
  private static final PostgreSQLContainer SERVER =
      new PostgreSQLContainer(
              DockerImageName.parse(
                      System.getenv().getOrDefault("SUTLER_TEST_POSTGRES_IMAGE", "postgres:17.6"))
                  .asCompatibleSubstituteFor("postgres"))
          .withStartupTimeout(Duration.ofMinutes(3));

  @BeforeAll
  static void startServer() {
    assumeTrue(DockerClientFactory.instance().isDockerAvailable(), Installed.NO_DOCKER);
    SERVER.start();
  }

  @AfterAll
  static void stopServer() {
    SERVER.stop();
  }

  @Override
  String url() {
    return "%s&user=%s&password=%s"
        .formatted(SERVER.getJdbcUrl(), SERVER.getUsername(), SERVER.getPassword());
  }
}
