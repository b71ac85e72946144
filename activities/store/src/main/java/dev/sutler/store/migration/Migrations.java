package dev.sutler.store.migration;

import dev.sutler.store.sql.Sql;
import dev.sutler.store.sql.SqlDialect;
import dev.sutler.store.sql.StoreException;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;

/** Brings a store's tables to this version's format. */
public final class Migrations {

  /** The number of the last script in {@code migrations/}. */
  public static final int FORMAT = 2;

  private static final String HISTORY = "schema_history";

  private Migrations() {}

  /**
   * Whether there is nothing to migrate. Starting Flyway to learn that would cost each command most
   * of a second.
   *
   * @throws StoreException if a newer version has written the store
   */
  public static boolean areDone(Sql sql, SqlDialect dialect) {
    if (!sql.exists(dialect.findTable, HISTORY)) {
      return false;
    }
    String query = "SELECT MAX(CAST(version AS INTEGER)) FROM " + HISTORY + " WHERE success";
    int found = (int) sql.number(query);
    if (found > FORMAT) {
      throw new StoreException(
          "The store has format %d, and this version of Sutler knows formats up to %d. Upgrade Sutler."
              .formatted(found, FORMAT),
          null);
    }
    return found == FORMAT;
  }

  /** Migrates up to that format, and no further. */
  public static void run(DataSource database, SqlDialect dialect, int format) {
    try {
      Flyway flyway =
          Flyway.configure(Migrations.class.getClassLoader())
              .dataSource(database)
              .table(HISTORY)
              // The schema may hold tables of others, such as the CMDB.
              .baselineOnMigrate(true)
              .baselineVersion("0")
              .locations("classpath:dev/sutler/store/migration")
              .placeholders(dialect.placeholders())
              .target(Integer.toString(format))
              .load();
      try {
        flyway.migrate();
      } catch (FlywayException first) {
        // Flyway locks only once it has its table, which another process may have made just now.
        flyway.migrate();
      }
    } catch (FlywayException e) {
      throw new StoreException("The store could not be brought up to date: " + e.getMessage(), e);
    }
  }
}
