package dev.sutler.runtime.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.base.failure.RetryableException;
import dev.sutler.runtime.document.OperationRecord;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.service.NewToken;
import dev.sutler.runtime.service.TokenService;
import dev.sutler.runtime.transaction.FencedRunWriter;
import dev.sutler.runtime.upkeep.Restore;
import dev.sutler.runtime.upkeep.RestoredRuns;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.Role;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.Database;
import dev.sutler.store.backup.Backup;
import dev.sutler.store.backup.KeyRotation;
import dev.sutler.store.backup.UnpackedBackup;
import dev.sutler.store.sql.KeyCheck;
import dev.sutler.store.sql.Sealer;
import dev.sutler.store.sql.Sql;
import dev.sutler.store.sql.StoreException;
import dev.sutler.store.sql.StoreKey;
import dev.sutler.store.sql.TableShape;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What backups and rotations promise, on each database. */
abstract class UpkeepContract extends SealingContract {

  /** Every table that the migrations have made. */
  abstract List<String> tableNames(Sql sql);

  @Test
  void everyTableIsBackedUpAndRotatedOrIsKnownToNeedNeither() {
    assertThat(store.<List<String>>read(tables -> tableNames(tables.sql())))
        .filteredOn(name -> !TableShape.CONTENT.contains(name))
        .containsExactlyInAnyOrder("schema_history", "key_checks", "leases", "kafka_partitions");
    assertThat(shapes()).allMatch(table -> !table.key().isEmpty());
  }

  @Test
  void aWorkerWithoutTheNewKeyWaitsForItAndSealsNothingWithTheOld() throws IOException {
    Path mounted = Files.copy(folder.resolve("key"), folder.resolve("mounted"));
    try (Store worker = open(mounted)) {
      stageNewKey();
      KeyRotation.run(store.database());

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
    Backup.write(store.database(), backup());
    Path other = folder.resolve("other.db");
    try (UnpackedBackup unpacked = unpack()) {
      new Restore(unpacked, false, tables -> {}).intoSqlite(other);
    }
    try (Store copy = new Store(Database.openSqlite(other, folder.resolve("key")))) {
      Backup.write(copy.database(), backup());
    }
    write(tables -> tables.states().remove(WorkspaceId.defaultOf("web"), "i-1"));

    restore(true, tables -> {});

    assertThat(sealedValues()).isEqualTo(before);
  }

  @Test
  void aBackupDuringWritesHasEachChangeWithItsEvent() {
    try (BusyWorker writer = new BusyWorker(store)) {
      writer.awaitMore();
      Backup.write(store.database(), backup());
      writer.awaitMore();
    }

    restore(true, tables -> {});

    assertThat(state(store)).containsExactly(instance("" + events(store).size()));
  }

  @Test
  void aRestoreClosesOpenRunsAndFencesTheirWorkers() {
    enqueue("run", RunKind.APPLY);
    enqueue("queued", RunKind.APPLY);
    FencedRunWriter worker = writer();
    worker.write(
        transaction -> {
          transaction.tables().runs().start("run", "sutler", Instant.now());
          transaction.save(instance("x").withStatus(InstanceStatus.PROVISIONING));
          transaction.save(
              new OperationRecord(
                  0,
                  Operation.Kind.CREATE,
                  "i-1",
                  null,
                  OperationRecord.Progress.RUNNING_STEPS,
                  true,
                  null,
                  null));
        });
    assertThat(Backup.write(store.database(), backup()).openRuns()).isEqualTo(2);

    assertThat(restore().closedRuns()).containsExactly("run", "queued");

    assertThat(state(store)).extracting(Instance::status).containsExactly(InstanceStatus.TAINTED);
    assertThat(
            store.<List<RunRecord>>read(
                tables -> tables.runs().of(WorkspaceId.defaultOf("web"), 9)))
        .extracting(run -> run.end().result().status())
        .containsExactly(RunStatus.TERMINATED, RunStatus.TERMINATED);
    assertThat(events(store))
        .extracting(Event::type)
        .containsExactly(
            EventType.RESOURCE_TAINTED,
            EventType.RUN_FAILED,
            EventType.RESOURCE_UPDATED,
            EventType.STACK_RESTORED);
    assertThatThrownBy(() -> worker.write(transaction -> transaction.save(instance("late"))))
        .isInstanceOf(RetryableException.class);
  }

  @Test
  void numbersGoOnAboveThoseOfALostStoreEvenForStacksThatNoBackupKnows() {
    BusyWorker.write(store, 1);
    Backup.write(store.database(), backup());
    BusyWorker.write(store, 2);
    long lostSerial = store.read(tables -> tables.states().serial(WorkspaceId.defaultOf("web")));
    Path fresh = folder.resolve("fresh.db");
    try (UnpackedBackup unpacked = unpack()) {
      new Restore(unpacked, false, tables -> {}).intoSqlite(fresh);
    }

    try (Store restored = new Store(Database.openSqlite(fresh, folder.resolve("key")))) {
      assertThat(
              restored
                  .read(tables -> tables.states().lineage(WorkspaceId.defaultOf("web")))
                  .orElseThrow()
                  .serial())
          .isOne();
      BusyWorker.write(restored, 3);
      assertThat(
              restored.<Long>read(tables -> tables.states().serial(WorkspaceId.defaultOf("web"))))
          .isGreaterThan(lostSerial);
      assertThat(events(restored).get(1).origin().sequence()).isBetween(1L << 50, 1L << 53);
      restored.write(WorkspaceId.defaultOf("later"), tables -> tables);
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
    Backup.write(store.database(), backup());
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
    Backup.write(store.database(), backup());
    StoreKey lost = new StoreKey(new byte[StoreKey.KEY_BYTES]);
    write(tables -> KeyCheck.set(tables.sql(), lost));
    store.write(WorkspaceId.defaultOf("since"), tables -> tables);

    assertThat(restore().emptiedStacks()).containsExactly("since");

    close();
    open();
    assertThat(state(store)).containsExactly(instance("1"));
    assertThat(events(store))
        .filteredOn(event -> event.type() == EventType.STACK_RESTORED)
        .extracting(event -> event.origin().stack())
        .containsExactly("since", "web");
  }

  @Test
  void aValueOpensInNoOtherRowOrColumn() {
    WorkspaceId other = WorkspaceId.defaultOf("other");
    write(StoreContract::taint);
    // What has been opened is remembered, but only for its own row.
    Optional<Instance> opened =
        store.read(tables -> tables.states().instance(WorkspaceId.defaultOf("web"), "i-1"));
    assertThat(opened).isPresent();
    write(tables -> tables.documents().putChunk("run", 0, new byte[1]));
    store.write(other, tables -> tables.sql().update("UPDATE instances SET stack = 'other'"));
    write(tables -> tables.sql().update("UPDATE run_documents SET run_id = 'another'"));
    write(
        tables ->
            tables
                .sql()
                .update("INSERT INTO stack_values (name, outputs) SELECT 'web', body FROM outbox"));

    assertThatThrownBy(() -> store.read(tables -> tables.states().instance(other, "i-1")))
        .hasMessageContainingAll("instances.body for other, i-1", "moved");
    assertThatThrownBy(() -> store.read(tables -> tables.documents().chunk("another", 0)))
        .hasMessageContaining("moved");
    assertThatThrownBy(() -> state(store)).hasMessageContainingAll("stack_values.outputs", "moved");
    assertThatThrownBy(() -> Backup.write(store.database(), backup()))
        .hasMessageContaining("moved");
  }

  @Test
  void aDamagedValueKeepsNoOtherFromBeingBound() {
    write(StoreContract::taint);
    unbind(store.database().keys().first(), store.database().keys().first());
    write(tables -> tables.sql().update("UPDATE outbox SET body = ?", (Object) new byte[3]));
    close();

    open();

    assertThat(state(store)).hasSize(1);
    assertThatThrownBy(() -> events(store)).hasMessageContaining("damaged");
  }

  @Test
  void aBoundStoreTakesNoUnboundValueEvenWithItsOldKeyCheck() {
    write(StoreContract::taint);
    StoreKey key = store.database().keys().first();
    Object unbound = key.seal(Sealer.toJson(instance("old")));
    write(tables -> tables.sql().update("UPDATE instances SET body = ?", unbound));
    close();
    open();
    assertThatThrownBy(() -> state(store)).hasMessageContaining("moved");

    write(
        tables ->
            tables.sql().update("UPDATE key_checks SET body = ?", (Object) key.seal(new byte[0])));
    close();
    assertThatThrownBy(this::open).hasMessageContaining("somebody has changed the database");
  }

  @Test
  void tokensOutlastARotationAndARestoreButARevokedOneStaysRevoked() throws IOException {
    TokenService tokens = services().tokens();
    NewToken kept = tokens.create("kept", Set.of(Role.READ), List.of("*"), Duration.ofDays(1));
    tokens.create("revoked", Set.of(Role.ADMIN), List.of("*"), null);
    assertThatThrownBy(() -> tokens.create("kept", Set.of(Role.RUN), List.of("*"), null))
        .hasMessageContaining("already");
    stageNewKey();
    KeyRotation.run(store.database());
    Backup.write(store.database(), backup());
    tokens.revoke("revoked");

    restore();
    restore();

    assertThat(tokens.list()).containsExactly(kept.token());
    write(tables -> tables.sql().update("UPDATE tokens SET digest = 'other' WHERE name = 'kept'"));
    assertThatThrownBy(tokens::list).hasMessageContaining("moved");
  }

  private Path backup() {
    return folder.resolve("backup");
  }

  private UnpackedBackup unpack() {
    return UnpackedBackup.of(backup(), folder.resolve("key"), folder.resolve("scratch"));
  }

  private Restore.Result restore() {
    return restore(true, tables -> RestoredRuns.settle(tables, "ann"));
  }

  private Restore.Result restore(boolean force, Consumer<Tables> afterwards) {
    try (UnpackedBackup unpacked = unpack()) {
      return new Restore(unpacked, force, afterwards).into(store);
    }
  }
}
