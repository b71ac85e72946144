package dev.sutler.runtime.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sutler.base.testing.PostgresServer;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.Database;
import dev.sutler.store.backup.KeyRotation;
import dev.sutler.store.sql.Sql;
import dev.sutler.store.sql.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The store's contract on the PostgreSQL server at a JDBC URL, in a schema of each test's own. */
class PostgresStoreTest extends UpkeepContract {

  private final String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
  private boolean schemaMade;

  String url() {
    return PostgresServer.sharedUrl();
  }

  @Override
  Store open(Path keyFile) {
    if (!schemaMade) {
      execute(
          "CREATE SCHEMA " + schema + "; CREATE TABLE " + schema + ".somebody_elses (id INTEGER)");
      schemaMade = true;
    }
    return new Store(
        Database.openPostgres(
            url()
                + (url().contains("?") ? "&" : "?")
                + "currentSchema="
                + schema
                + "&ApplicationName="
                + schema,
            null,
            null,
            keyFile));
  }

  @Override
  List<String> tableNames(Sql sql) {
    return sql.list(
        "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename <> 'somebody_elses'",
        row -> row.getString(1));
  }

  @Test
  void aRotationMakesNoKeyThatOtherWorkersWouldLack() throws IOException {
    String keys = Files.readString(folder.resolve("key"));

    assertThat(KeyRotation.run(store.database()).changed()).isFalse();
    assertThat(folder.resolve("key")).hasContent(keys);
  }

  @AfterEach
  void dropSchema() {
    if (schemaMade) {
      execute("DROP SCHEMA " + schema + " CASCADE");
    }
  }

  @Test
  void aCutConnectionIsAnOutageAndNoLoss() {
    write(tables -> tables.states().save(WorkspaceId.defaultOf("web"), instance("kept")));

    assertThatThrownBy(
            () ->
                write(
                    tables -> {
                      execute(
                          "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE application_name = '"
                              + schema
                              + "'");
                      tables.states().remove(WorkspaceId.defaultOf("web"), "i-1");
                    }))
        .isInstanceOf(StoreException.Unavailable.class);

    await()
        .atMost(Duration.ofMinutes(1))
        .ignoreException(StoreException.Unavailable.class)
        .until(
            () ->
                store
                    .read(tables -> tables.states().state(WorkspaceId.defaultOf("web")))
                    .instances(),
            List.of(instance("kept"))::equals);
  }

  private void execute(String statement) {
    try (var connection = DriverManager.getConnection(url());
        Statement sql = connection.createStatement()) {
      sql.execute(statement);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
