package dev.sutler.worker.server;

import dev.sutler.activities.store.Store;
import dev.sutler.worker.settings.Home;
import dev.sutler.worker.settings.Settings;
import org.jspecify.annotations.Nullable;

/** Opens the store that the settings name. */
public final class Stores {

  private Stores() {}

  /** The caller closes it. */
  public static Store open(Settings settings) {
    Home home = settings.home().create();
    return settings
        .database()
        .map(
            database ->
                Store.openPostgres(
                    database.jdbcUrl(),
                    given(database.user()),
                    given(database.password()),
                    settings.keyFile()))
        .orElseGet(() -> Store.openSqlite(home.storeFile(), settings.keyFile()));
  }

  private static @Nullable String given(String text) {
    return text.isEmpty() ? null : text;
  }
}
