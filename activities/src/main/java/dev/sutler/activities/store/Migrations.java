package dev.sutler.activities.store;

import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;

/** Brings a store's tables to this version's format. */
final class Migrations {

  /** The number of the last script in {@code migrations/}. */
  static final int FORMAT = 1;

  private static final String HISTORY = "schema_history";

  private Migrations() {}

  /**
   * Whether there is nothing to migrate. Starting Flyway to learn that would cost each command most
   * of a second.
   *
   * @throws StoreException if a newer version has written the store
   */
  static boolean areDone(Sql sql, Dialect dialect) {
    if (sql.first(dialect.findTable, row -> true, HISTORY).isEmpty()) {
      return false;
    }
    String query = "SELECT MAX(CAST(version AS INTEGER)) FROM " + HISTORY + " WHERE success";
    int found = sql.first(query, row -> row.getInt(1)).orElse(0);
    if (found > FORMAT) {
      throw new StoreException(
          "The store has format %d, and this version of Sutler knows formats up to %d. Upgrade Sutler."
              .formatted(found, FORMAT),
          null);
    }
    return found == FORMAT;
  }

  /** Migrates up to that format, and no further. */
  static void run(DataSource database, Dialect dialect, int format) {
    try {
      Flyway.configure(Migrations.class.getClassLoader())
          .dataSource(database)
          .table(HISTORY)
          // The schema may hold tables of others, such as the CMDB.
          .baselineOnMigrate(true)
          .baselineVersion("0")
          .locations("classpath:dev/sutler/activities/store/migrations")
          .placeholders(dialect.placeholders())
          .target(Integer.toString(format))
          .load()
          .migrate();
    } catch (FlywayException e) {
      throw new StoreException("The store could not be brought up to date: " + e.getMessage(), e);
    }
  }
}
