package dev.sutler.runtime.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.base.masking.Masker;
import dev.sutler.runtime.document.LogEntry;
import dev.sutler.runtime.transaction.ChangeAuthor;
import dev.sutler.runtime.transaction.StackTransaction;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventCodec;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.backup.KeyRotation;
import dev.sutler.store.sql.ColumnResealing;
import dev.sutler.store.sql.KeyCheck;
import dev.sutler.store.sql.Keyring;
import dev.sutler.store.sql.SealedCell;
import dev.sutler.store.sql.SealedColumn;
import dev.sutler.store.sql.Sql;
import dev.sutler.store.sql.StoreKey;
import dev.sutler.store.sql.TableScan;
import dev.sutler.store.sql.TableShape;
import dev.sutler.terraform.state.Instance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How values are bound to their rows, and moved to a new key. */
abstract class SealingContract extends PruningContract {

  @Test
  void aRotationLeavesNoValueInAnyColumnUnderTheOldKey() throws IOException {
    fillEverySealedColumn();
    Map<String, List<String>> before = sealedValues();
    assertThat(before.values()).noneMatch(List::isEmpty);
    byte[] plan = store.database().sealer().seal("a saved plan");
    Path onlyNew = stageNewKey();

    assertThat(KeyRotation.run(store.database()).changed()).isTrue();

    assertThat(store.database().sealer().open("The plan", plan, String.class))
        .isEqualTo("a saved plan");
    close();
    store = open(onlyNew);
    assertThat(sealedValues()).isEqualTo(before);
    assertThatThrownBy(() -> store.database().sealer().open("The plan", plan, String.class))
        .hasMessageContaining("another key");
  }

  @Test
  void aRotationThatWasCutShortIsFinishedWithTheSameKey() throws IOException {
    write(StoreContract::taint);
    StoreKey staged = new Keyring(stageNewKey()).first();
    write(tables -> KeyCheck.set(tables.sql(), staged));

    assertThat(KeyRotation.run(store.database()))
        .isEqualTo(new KeyRotation.Result(staged.name(), true, 4));
  }

  @Test
  void aWorkerThatWritesThroughARotationFollowsIt() throws IOException {
    Path onlyNew;
    int written;
    try (Store worker = open(folder.resolve("key"));
        BusyWorker writer = new BusyWorker(worker)) {
      writer.awaitMore();
      onlyNew = stageNewKey();
      KeyRotation.run(store.database());
      writer.awaitMore();
      written = writer.stop();
    }

    close();
    store = open(onlyNew);
    assertThat(events(store)).hasSize(written);
    assertThat(state(store)).containsExactly(instance("" + written));
  }

  @Test
  void anUnboundStoreIsBoundWholeOrNotAtAll() throws IOException {
    fillEverySealedColumn();
    Map<String, List<String>> before = sealedValues();
    StoreKey key = store.database().keys().first();
    Path onlyNew = stageNewKey();
    // The events come last, so without their key the migration stops after all other tables.
    unbind(store.database().keys().first(), key);
    close();
    assertThatThrownBy(() -> open(onlyNew)).hasMessageContaining(key.name());

    open();

    assertThat(sealedValues()).isEqualTo(before);
  }

  /** Seals every value as 0.1.0 did. */
  void unbind(StoreKey key, StoreKey keyOfEvents) {
    write(
        tables -> {
          Sql sql = tables.sql();
          for (ColumnResealing column : ColumnResealing.all(sql, store.database().dialect())) {
            for (var page = column.next(sql); !page.isEmpty(); page = column.next(sql)) {
              column.write(
                  sql,
                  column.changes(
                      page,
                      (cell, old) ->
                          Optional.of(
                              (cell.column() == SealedColumn.EVENT ? keyOfEvents : key)
                                  .seal(sql.openBytes(cell, old)))));
            }
          }
          sql.update("UPDATE key_checks SET body = ?", (Object) key.seal(new byte[0]));
        });
  }

  /** With more rows, and larger ones, than a page takes. */
  void fillEverySealedColumn() {
    enqueue("run", RunKind.APPLY);
    write(
        tables -> {
          taint(tables);
          Sql sql = tables.sql();
          fillRowsOfStackAndRun(sql);
          new StackTransaction(
                  tables,
                  new ChangeAuthor(WorkspaceId.defaultOf("web"), "edit", null, null, null),
                  new Masker())
              .beginVersion();
          tables.states().save(WorkspaceId.defaultOf("web"), instance("replacing"));
          writeSealed(
              sql,
              "UPDATE state_versions SET outputs = ? WHERE number = 1",
              SealedColumn.REPLACED_OUTPUTS.at("web", 1));
          tables.documents().putChunk("run", 0, new byte[TableScan.PAGE_BYTES]);
          tables.documents().putChunk("run", 1, new byte[1]);
          for (int line = 0; line <= TableScan.PAGE_ROWS; line++) {
            tables.logs().add("run", LogEntry.of(LogEntry.Kind.PROGRESS, null, "line " + line));
          }
        });
  }

  private static void fillRowsOfStackAndRun(Sql sql) {
    writeSealed(
        sql,
        "INSERT INTO stack_values VALUES ('web', ?, ?) ON CONFLICT (name) DO UPDATE SET outputs = excluded.outputs, last_applied = excluded.last_applied",
        SealedColumn.STACK_OUTPUTS.at("web"),
        SealedColumn.LAST_APPLIED.at("web"));
    writeSealed(
        sql,
        "UPDATE runs SET decision = ?, ending = ?, ended_at = 1",
        SealedColumn.RUN_DECISION.at("run"),
        SealedColumn.RUN_ENDING.at("run"));
    writeSealed(
        sql,
        "INSERT INTO stack_files (stack, name, body) VALUES ('web', 'é', ?)",
        SealedColumn.STACK_FILE.at("web", "é"));
    writeSealed(
        sql,
        "INSERT INTO operations (run_id, number, body) VALUES ('run', 1, ?)",
        SealedColumn.OPERATION.at("run", 1));
    writeSealed(
        sql,
        "INSERT INTO attempts (run_id, operation, step, attempt, body, output) VALUES ('run', 1, 1, 1, ?, ?)",
        SealedColumn.ATTEMPT.at("run", 1, 1, 1),
        SealedColumn.ATTEMPT_OUTPUT.at("run", 1, 1, 1));
    writeSealed(
        sql,
        "INSERT INTO tokens VALUES ('digest', 'ci', ?)",
        SealedColumn.TOKEN.at("digest", "ci"));
    writeSealed(sql, "INSERT INTO drift VALUES ('web', 'i', ?)", SealedColumn.DRIFT.at("web", "i"));
    writeSealed(
        sql, "INSERT INTO uploads VALUES ('web', 'i', ?)", SealedColumn.UPLOADS.at("web", "i"));
    writeSealed(
        sql,
        "INSERT INTO standing_permits (stack, purpose, body) VALUES ('web', 'p', ?)",
        SealedColumn.STANDING_PERMIT.at("web", "p"));
    writeSealed(
        sql,
        "INSERT INTO schedules (stack, name, synced, body) VALUES ('web', 'n', 1, ?)",
        SealedColumn.SCHEDULE.at("web", "n"));
    writeSealed(
        sql, "INSERT INTO expiries (stack, body) VALUES ('web', ?)", SealedColumn.EXPIRY.at("web"));
    writeSealed(
        sql,
        "INSERT INTO stack_reads VALUES ('web', 'network/qa', -1, ?)",
        SealedColumn.STACK_READ.at("web", "network/qa"));
    writeSealed(
        sql, "INSERT INTO followers VALUES ('web', 0, 1, ?)", SealedColumn.FOLLOWER.at("web"));
    writeSealed(
        sql, "INSERT INTO output_authors VALUES ('web', ?)", SealedColumn.OUTPUT_AUTHORS.at("web"));
    writeSealed(
        sql,
        "INSERT INTO signals (stack, id, body) VALUES ('web', 'i', ?)",
        SealedColumn.SIGNAL.at("web", "i"));
  }

  /** Runs a statement whose parameters are values sealed for these cells. */
  private static void writeSealed(Sql sql, String statement, SealedCell... cells) {
    sql.update(statement, Stream.of(cells).map(cell -> sql.seal(cell, "any")).toArray());
  }

  /** By column, a digest of each value, which the store's keys must open. */
  Map<String, List<String>> sealedValues() {
    Map<String, List<String>> values = new TreeMap<>();
    for (TableShape table : shapes()) {
      for (TableShape.Column column : table.sealed()) {
        SealedColumn sealed = SealedColumn.of(table.name(), column);
        String query =
            "SELECT * FROM %2$s WHERE %1$s IS NOT NULL ORDER BY %3$s"
                .formatted(column.name(), table.name(), TableShape.names(table.key()));
        values.put(
            table.name() + "." + column.name(),
            store.read(
                tables ->
                    tables
                        .sql()
                        .list(
                            query,
                            row -> {
                              List<Object> key = new ArrayList<>();
                              for (String name : sealed.key()) {
                                key.add(row.getString(name));
                              }
                              byte[] plain =
                                  tables
                                      .sql()
                                      .openBytes(
                                          sealed.at(key.toArray()), row.getBytes(column.name()));
                              return UUID.nameUUIDFromBytes(plain).toString();
                            })));
      }
    }
    assertThat(values).containsKeys("stack_values.outputs", "attempts.output", "logs.body");
    return values;
  }

  List<TableShape> shapes() {
    return store.read(tables -> TableShape.all(tables.sql(), store.database().dialect()));
  }

  /** Puts a new key above the old, and returns a file that has only the new. */
  Path stageNewKey() throws IOException {
    new Keyring(folder.resolve("key")).addFirst();
    return Files.writeString(
        folder.resolve("new"), Files.readAllLines(folder.resolve("key")).get(0));
  }

  static List<Instance> state(Store store) {
    return store.read(tables -> tables.states().state(WorkspaceId.defaultOf("web"))).instances();
  }

  static List<Event> events(Store store) {
    return store.read(tables -> tables.outbox().pending(Integer.MAX_VALUE)).stream()
        .map(event -> EventCodec.decode(event.event().array()).orElseThrow())
        .toList();
  }
}
