package dev.sutler.server;

import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.direct.ServiceFailures;
import dev.sutler.runtime.table.Store;
import dev.sutler.runtime.upkeep.Restore;
import dev.sutler.server.settings.Settings;
import dev.sutler.store.backup.Backup;
import dev.sutler.store.backup.KeyRotation;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/** What an operator does to the whole store. Each method may throw {@link ServiceException}. */
public record Maintenance(Settings settings) {

  /** A backup, which opens only with the key of this name. */
  public record BackedUp(int stacks, int openRuns, String key) {}

  /** The key that all of the store now has, and how many values were encrypted anew. */
  public record Rotated(boolean changed, String key, long resealed) {}

  public BackedUp backUp(Path file) {
    Backup.Summary backup = inStore(store -> Backup.write(store.database(), file));
    return new BackedUp(backup.stacks(), backup.openRuns(), backup.key());
  }

  /** Puts the backup in the place of the store's content. Refused while a worker runs. */
  public Restore.Result restore(Path file, boolean force, String actor) {
    return ServiceFailures.translate(() -> Stores.restore(settings, file, force, actor));
  }

  public Rotated rotateKey() {
    if (settings.temporalAddress().isEmpty()
        && settings.workerSettingInEnvironment().equals(Optional.of(Settings.KEY_FILE))) {
      throw ServiceException.refused(
          "%s is in the environment, so the local stack's worker would not see the new key. Put it in %s."
              .formatted(Settings.KEY_FILE, settings.home().root().resolve("settings.env")));
    }
    KeyRotation.Result result = inStore(store -> KeyRotation.run(store.database()));
    return new Rotated(result.changed(), result.key(), result.resealed());
  }

  private <T> T inStore(Function<Store, T> work) {
    return ServiceFailures.translate(
        () -> {
          try (Store store = Stores.openExisting(settings)) {
            return work.apply(store);
          }
        });
  }
}
