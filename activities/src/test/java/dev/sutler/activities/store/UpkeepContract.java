package dev.sutler.activities.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.activities.journal.Journal;
import dev.sutler.activities.journal.NotNow;
import dev.sutler.activities.plan.Operation;
import dev.sutler.activities.run.Restoration;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.InstanceStatus;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventCodec;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What backups and rotations promise, on each database. */
abstract class UpkeepContract extends PruningContract {

  /** Every table that the migrations have made. */
  abstract List<String> tableNames(Sql sql);

  @Test
  void everyTableIsBackedUpAndRotatedOrIsKnownToNeedNeither() {
    assertThat(store.<List<String>>read(tables -> tableNames(tables.sql())))
        .filteredOn(name -> !TableShape.CONTENT.contains(name))
        .containsExactlyInAnyOrder("schema_history", "key_checks", "leases");
    assertThat(shapes()).allMatch(table -> !table.key().isEmpty());
  }

  @Test
  void aRotationLeavesNoValueInAnyColumnUnderTheOldKey() throws IOException {
    fillEverySealedColumn();
    Map<String, List<String>> before = sealedValues();
    assertThat(before.values()).noneMatch(List::isEmpty);
    byte[] plan = store.sealer().seal("a saved plan");
    Path onlyNew = stageNewKey();

    assertThat(KeyRotation.run(store).changed()).isTrue();

    assertThat(store.sealer().open("The plan", plan, String.class)).isEqualTo("a saved plan");
    close();
    store = open(onlyNew);
    assertThat(sealedValues()).isEqualTo(before);
    assertThatThrownBy(() -> store.sealer().open("The plan", plan, String.class))
        .hasMessageContaining("another key");
  }

  @Test
  void aRotationThatWasCutShortIsFinishedWithTheSameKey() throws IOException {
    write(StoreContract::taint);
    StoreKey staged = new Keyring(stageNewKey()).first();
    write(tables -> KeyCheck.set(tables.sql(), staged));

    assertThat(KeyRotation.run(store)).isEqualTo(new KeyRotation.Result(staged.name(), true, 2));
  }

  @Test
  void aWorkerThatWritesThroughARotationFollowsIt() throws IOException {
    Path onlyNew;
    int written;
    try (Store worker = open(folder.resolve("key"));
        BusyWorker writer = new BusyWorker(worker)) {
      writer.awaitMore();
      onlyNew = stageNewKey();
      KeyRotation.run(store);
      writer.awaitMore();
      written = writer.stop();
    }

    close();
    store = open(onlyNew);
    assertThat(events(store)).hasSize(written);
    assertThat(state(store)).containsExactly(instance("" + written));
  }

  @Test
  void aWorkerWithoutTheNewKeyWaitsForItAndSealsNothingWithTheOld() throws IOException {
    Path mounted = Files.copy(folder.resolve("key"), folder.resolve("mounted"));
    try (Store worker = open(mounted)) {
      stageNewKey();
      KeyRotation.run(store);

      assertThatThrownBy(() -> BusyWorker.write(worker, 1))
          .isInstanceOf(StoreException.Unavailable.class)
          .hasMessageContainingAll("another key", mounted.toString());

      Files.write(mounted, Files.readAllBytes(folder.resolve("key")));
      BusyWorker.write(worker, 1);
    }
    assertThat(state(store)).containsExactly(instance("1"));
  }

  @Test
  void aBackupGoesToSqliteAndBackWithEveryValue() {
    fillEverySealedColumn();
    Map<String, List<String>> before = sealedValues();
    Backup.write(store, backup());
    Path other = folder.resolve("other.db");
    try (UnpackedBackup unpacked = unpack()) {
      new Restore(unpacked, false, tables -> {}).intoSqlite(other);
    }
    try (Store copy = Store.openSqlite(other, folder.resolve("key"))) {
      Backup.write(copy, backup());
    }
    write(tables -> tables.stacks().remove("web", "i-1"));

    restore(true, tables -> {});

    assertThat(sealedValues()).isEqualTo(before);
  }

  @Test
  void aBackupDuringWritesHasEachChangeWithItsEvent() {
    try (BusyWorker writer = new BusyWorker(store)) {
      writer.awaitMore();
      Backup.write(store, backup());
      writer.awaitMore();
    }

    restore(true, tables -> {});

    assertThat(state(store)).containsExactly(instance("" + events(store).size()));
  }

  @Test
  void aRestoreClosesOpenRunsAndFencesTheirWorkers() {
    enqueue("run", RunKind.APPLY);
    enqueue("queued", RunKind.APPLY);
    Journal worker = journal();
    worker.write(
        entry -> {
          entry.tables().runs().start("run", "sutler", Instant.now());
          entry.save(instance("x").withStatus(InstanceStatus.PROVISIONING));
          entry.save(
              new OperationRecord(
                  0,
                  Operation.Kind.CREATE,
                  "i-1",
                  null,
                  OperationRecord.Progress.RUNNING_STEPS,
                  true,
                  null));
        });
    assertThat(Backup.write(store, backup()).openRuns()).isEqualTo(2);

    assertThat(restore().closedRuns()).containsExactly("run", "queued");

    assertThat(state(store)).extracting(Instance::status).containsExactly(InstanceStatus.TAINTED);
    assertThat(store.<List<RunRecord>>read(tables -> tables.runs().of("web", 9)))
        .extracting(run -> run.end().result().status())
        .containsExactly(RunStatus.TERMINATED, RunStatus.TERMINATED);
    assertThat(events(store))
        .extracting(Event::type)
        .containsExactly(
            EventType.RESOURCE_TAINTED,
            EventType.RUN_FAILED,
            EventType.RESOURCE_UPDATED,
            EventType.STACK_RESTORED);
    assertThatThrownBy(() -> worker.write(entry -> entry.save(instance("late"))))
        .isInstanceOf(NotNow.class);
  }

  @Test
  void numbersGoOnAboveThoseOfALostStoreEvenForStacksThatNoBackupKnows() {
    BusyWorker.write(store, 1);
    Backup.write(store, backup());
    BusyWorker.write(store, 2);
    long lostSerial = store.read(tables -> tables.stacks().serial("web"));
    Path fresh = folder.resolve("fresh.db");
    try (UnpackedBackup unpacked = unpack()) {
      new Restore(unpacked, false, tables -> {}).intoSqlite(fresh);
    }

    try (Store restored = Store.openSqlite(fresh, folder.resolve("key"))) {
      assertThat(restored.read(tables -> tables.stacks().lineage("web")).orElseThrow().serial())
          .isOne();
      BusyWorker.write(restored, 3);
      assertThat(restored.<Long>read(tables -> tables.stacks().serial("web")))
          .isGreaterThan(lostSerial);
      assertThat(events(restored).get(1).origin().sequence()).isBetween(1L << 50, 1L << 53);
      restored.write("later", tables -> tables);
      assertThat(
              restored.<Long>read(
                  tables ->
                      tables
                          .sql()
                          .first(
                              "SELECT event_sequence FROM stacks WHERE name = 'later'",
                              row -> row.getLong(1))
                          .orElseThrow()))
          .isGreaterThan(1L << 50);
    }
  }

  @Test
  void aRestoreThatIsRefusedOrFailsChangesNothing() {
    BusyWorker.write(store, 1);
    Backup.write(store, backup());
    BusyWorker.write(store, 2);

    assertThatThrownBy(() -> restore(false, tables -> {})).hasMessageContainingAll("web", "-force");
    assertThatThrownBy(
            () ->
                restore(
                    true,
                    tables -> {
                      throw new IllegalStateException("crash");
                    }))
        .hasMessage("crash");
    write(tables -> tables.leases().hold("sutler@a/b/c", "a", Instant.now(), Duration.ofHours(1)));
    assertThatThrownBy(this::restore).hasMessageContaining("Stop every worker");

    assertThat(state(store)).containsExactly(instance("2"));
  }

  @Test
  void aForcedRestoreReplacesAStoreWhoseKeyIsLostAndEmptiesItsOtherStacks() {
    BusyWorker.write(store, 1);
    Backup.write(store, backup());
    StoreKey lost = new StoreKey(new byte[StoreKey.KEY_BYTES]);
    write(tables -> KeyCheck.set(tables.sql(), lost));
    store.write("since", tables -> tables);

    assertThat(restore().emptiedStacks()).containsExactly("since");

    close();
    open();
    assertThat(state(store)).containsExactly(instance("1"));
    assertThat(events(store))
        .filteredOn(event -> event.type() == EventType.STACK_RESTORED)
        .extracting(event -> event.origin().stack())
        .containsExactly("since", "web");
  }

  /** With more rows, and larger ones, than a page takes. */
  private void fillEverySealedColumn() {
    enqueue("run", RunKind.APPLY);
    write(
        tables -> {
          taint(tables);
          Sql sql = tables.sql();
          byte[] any = sql.seal("any");
          sql.update("UPDATE stacks SET outputs = ?, last_applied = ?", any, any);
          sql.update("UPDATE runs SET decision = ?, ending = ?, ended_at = 1", any, any);
          sql.update("INSERT INTO stack_files (stack, name, body) VALUES ('web', 'é', ?)", any);
          sql.update("INSERT INTO operations (run_id, number, body) VALUES ('run', 1, ?)", any);
          sql.update(
              "INSERT INTO attempts (run_id, operation, step, attempt, body, output) VALUES ('run', 1, 1, 1, ?, ?)",
              any,
              any);
          tables.documents().putChunk("run", 0, new byte[TableScan.PAGE_BYTES]);
          tables.documents().putChunk("run", 1, new byte[1]);
          for (int line = 0; line <= TableScan.PAGE_ROWS; line++) {
            tables.logs().add("run", LogEntry.of(LogEntry.Kind.PROGRESS, null, "line " + line));
          }
        });
  }

  /** By column, a digest of each value, which the store's keys must open. */
  private Map<String, List<String>> sealedValues() {
    Map<String, List<String>> values = new TreeMap<>();
    for (TableShape table : shapes()) {
      for (TableShape.Column column : table.sealed()) {
        String query =
            "SELECT %1$s FROM %2$s WHERE %1$s IS NOT NULL ORDER BY %3$s"
                .formatted(column.name(), table.name(), TableShape.names(table.key()));
        values.put(
            table.name() + "." + column.name(),
            store.read(
                tables ->
                    tables
                        .sql()
                        .list(
                            query,
                            row ->
                                UUID.nameUUIDFromBytes(tables.sql().openBytes(row.getBytes(1)))
                                    .toString())));
      }
    }
    assertThat(values).containsKeys("stacks.outputs", "attempts.output", "logs.body");
    return values;
  }

  private List<TableShape> shapes() {
    return store.read(tables -> TableShape.all(tables.sql(), store.dialect()));
  }

  /** Puts a new key above the old, and returns a file that has only the new. */
  private Path stageNewKey() throws IOException {
    new Keyring(folder.resolve("key")).addFirst();
    return Files.writeString(
        folder.resolve("new"), Files.readAllLines(folder.resolve("key")).get(0));
  }

  private Path backup() {
    return folder.resolve("backup");
  }

  private UnpackedBackup unpack() {
    return UnpackedBackup.of(backup(), folder.resolve("key"), folder.resolve("scratch"));
  }

  private Restore.Result restore() {
    return restore(true, tables -> Restoration.settle(tables, "ann"));
  }

  private Restore.Result restore(boolean force, Consumer<Tables> aftermath) {
    try (UnpackedBackup unpacked = unpack()) {
      return new Restore(unpacked, force, aftermath).into(store);
    }
  }

  private static List<Instance> state(Store store) {
    return store.read(tables -> tables.stacks().state("web")).instances();
  }

  private static List<Event> events(Store store) {
    return store.read(tables -> tables.outbox().pending(Integer.MAX_VALUE)).stream()
        .map(event -> EventCodec.decode(event.event().array()).orElseThrow())
        .toList();
  }
}
