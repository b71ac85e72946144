package dev.sutler.server;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.runtime.table.Store;
import dev.sutler.runtime.upkeep.Restore;
import dev.sutler.runtime.upkeep.RestoredRuns;
import dev.sutler.server.settings.Home;
import dev.sutler.server.settings.Settings;
import dev.sutler.store.Database;
import dev.sutler.store.backup.UnpackedBackup;
import java.nio.file.Files;
import java.nio.file.Path;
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
                new Store(
                    Database.openPostgres(
                        database.jdbcUrl(),
                        given(database.user()),
                        given(database.password()),
                        settings.keyFile())))
        .orElseGet(() -> new Store(Database.openSqlite(home.storeFile(), settings.keyFile())));
  }

  /** Like {@link #open}, but makes neither a store nor a key in a home that has none. */
  public static Store openExisting(Settings settings) {
    Path file = settings.home().storeFile();
    if (settings.database().isEmpty() && !Files.exists(file)) {
      throw new NonRetryableException(
          "There is no store at %s. Check SUTLER_HOME and SUTLER_DATABASE_URL.".formatted(file));
    }
    return open(settings);
  }

  /** Puts the backup in the place of the store's content. Refused while a worker runs. */
  public static Restore.Result restore(Settings settings, Path file, boolean force, String actor) {
    Home home = settings.home().create();
    return HomeLock.whileFree(home, () -> restoreAlone(settings, file, force, actor))
        .orElseThrow(
            () ->
                new NonRetryableException(
                    "A worker is running in %s, so nothing was restored. Stop it first: `sutler dev down` stops the local stack's."
                        .formatted(home.root())));
  }

  private static Restore.Result restoreAlone(
      Settings settings, Path file, boolean force, String actor) {
    Home home = settings.home();
    try (UnpackedBackup backup =
        UnpackedBackup.of(file, settings.keyFile(), home.root().resolve("restore.db"))) {
      Restore restore = new Restore(backup, force, tables -> RestoredRuns.settle(tables, actor));
      return settings
          .database()
          .map(
              database ->
                  restore.intoPostgres(
                      database.jdbcUrl(), given(database.user()), given(database.password())))
          .orElseGet(() -> restore.intoSqlite(home.storeFile()));
    }
  }

  private static @Nullable String given(String text) {
    return text.isEmpty() ? null : text;
  }
}
