package dev.sutler.activities.store;

import dev.sutler.schemas.Names;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts a backup in the place of a store's content, in one transaction. */
public final class Restore {

  private final UnpackedBackup backup;
  private final boolean force;
  private final Consumer<Tables> aftermath;

  /**
   * Does nothing yet.
   *
   * @param force whether a store that has stacks may be replaced, even one under a lost key
   * @param aftermath runs last in the same transaction
   */
  public Restore(UnpackedBackup backup, boolean force, Consumer<Tables> aftermath) {
    this.backup = backup;
    this.force = force;
    this.aftermath = aftermath;
  }

  /**
   * What a restore did.
   *
   * @param closedRuns the ids of the runs that were open in the backup
   * @param emptiedStacks the stacks that the replaced store had, and the backup has not
   */
  public record Result(
      Instant madeAt, int stacks, List<String> closedRuns, List<String> emptiedStacks) {}

  /** The caller sees to it that the file's worker is not running. */
  public Result intoSqlite(Path file) {
    try (Store store = Store.sqlite(file, backup.keyFile())) {
      return into(store);
    }
  }

  /** Refused while a worker holds its lease. */
  public Result intoPostgres(String jdbcUrl, @Nullable String user, @Nullable String password) {
    try (Store store = Store.postgres(jdbcUrl, user, password, backup.keyFile())) {
      return into(store);
    }
  }

  Result into(Store store) {
    return store.writeAlone(this::replace);
  }

  private Result replace(Tables tables) {
    Stacks stacks = tables.stacks();
    List<String> replaced = stacks.names();
    refuseIfInUse(tables, replaced);
    long highest = stacks.highestNumber();

    Sql sql = tables.sql();
    for (int i = TableShape.CONTENT.size() - 1; i >= 0; i--) {
      sql.update("DELETE FROM " + TableShape.CONTENT.get(i));
    }
    sql.update("DELETE FROM leases");
    KeyCheck.set(sql, backup.key());
    backup.copyTo(new Inserts(sql));

    Set<String> restored = Set.copyOf(stacks.names());
    List<String> emptied = replaced.stream().filter(name -> !restored.contains(name)).toList();
    emptied.forEach(stacks::lock);
    // Nobody knows how far a lost store had counted, but it counted more slowly than microseconds
    // pass. Their number stays below 2^53, and so exact in any JSON, until the year 2255.
    long now = TimeUnit.MILLISECONDS.toMicros(Instant.now().toEpochMilli());
    stacks.restartAt(Math.max(now, Math.max(highest, stacks.highestNumber()) + 1));

    List<String> open = tables.runs().open().stream().map(RunRecord::id).toList();
    aftermath.accept(tables);
    return new Result(backup.madeAt(), restored.size(), open, emptied);
  }

  private void refuseIfInUse(Tables tables, List<String> stacks) {
    if (tables.leases().anyHeld(Names.TASK_QUEUE + "@", Instant.now())) {
      throw new StoreException(
          "A worker is using the store, so nothing was restored. Stop every worker first. One that was killed counts for eight seconds more.",
          null);
    }
    if (!force && !stacks.isEmpty()) {
      throw new StoreException(
          "The store is not empty: it has the stack %s%s. Nothing was restored. To replace all that it holds, add -force."
              .formatted(
                  stacks.get(0), stacks.size() == 1 ? "" : " and " + (stacks.size() - 1) + " more"),
          null);
    }
  }
}
