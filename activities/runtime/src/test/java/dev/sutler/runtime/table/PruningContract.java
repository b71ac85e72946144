package dev.sutler.runtime.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.language.config.ConfigurationSnapshot;
import dev.sutler.runtime.access.Permits;
import dev.sutler.runtime.document.FilesOrigin;
import dev.sutler.runtime.document.LogEntry;
import dev.sutler.runtime.document.PlanBasis;
import dev.sutler.runtime.upkeep.Pruning;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.Source;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.table.Deliveries;
import dev.sutler.store.table.TopicEnds;
import dev.sutler.workflows.api.RunEnd;
import dev.sutler.workflows.api.Submission;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What retention removes and what it leaves, on each database. */
abstract class PruningContract extends HistoryContract {
  private static final Instant CUTOFF = Instant.now().plus(Duration.ofDays(1));
  private static final Instant OLD = CUTOFF.minusSeconds(1);
  private static final Documents.Name<String> RECEIPT =
      new Documents.Name<>("receipt", String.class);

  @Test
  void prunesOldClosedRunsAndNothingThatIsStillNeeded() {
    run("old", OLD, 2 * Pruning.ROWS + 1);
    run("applied", OLD, 1);
    run("recent", CUTOFF, 1);
    run("open", null, 1);
    write(
        tables ->
            tables.states().saveLastApplied(WorkspaceId.defaultOf("web"), basisOf("applied")));

    prune(CUTOFF);

    assertThat(documents("old")).containsExactly("receipt");
    assertThat(documents("applied")).hasSize(21).contains("receipt", "folder 0", "folder 19");
    assertThat(documents("recent")).hasSize(23);
    assertThat(documents("open")).hasSize(23);
    assertThat(column("SELECT run_id FROM logs")).containsExactlyInAnyOrder("recent", "open");
    assertThat(column("SELECT id FROM runs"))
        .hasSize(4)
        .filteredOn(id -> store.read(tables -> tables.logs().isPruned(id)))
        .containsExactlyInAnyOrder("old", "applied");
  }

  @Test
  void prunesAnUploadWhoseRunNeverCameOnceItIsOld() {
    write(tables -> storeDocuments(tables, "never"));
    write(tables -> tables.documents().remove("never", Documents.PLAN));

    prune(Instant.now().minus(Duration.ofHours(1)));
    assertThat(documents("never")).hasSize(22);

    prune(CUTOFF);
    assertThat(documents("never")).containsExactly("receipt");
  }

  @Test
  void prunesAPermitWhoseRunNeverCameAndFreesItsId() {
    RunRequest request = RunRequest.forStack("web").build();
    write(tables -> new Permits(tables, null).allowRun("unused", RunKind.PLAN, request));

    prune(Instant.now().plusSeconds(60));

    write(tables -> assertThat(tables.documents().hasAny("unused")).isFalse());
  }

  @Test
  void prunesOnlyEventsThatWereDeliveredLongAgo() {
    announce(Pruning.ROWS + 3);
    deliver(Pruning.ROWS + 1, OLD);
    deliver(1, CUTOFF);

    prune(CUTOFF);

    assertThat(column("SELECT position FROM outbox"))
        .containsExactlyInAnyOrder("" + (Pruning.ROWS + 2), "" + (Pruning.ROWS + 3));
  }

  @Test
  void whatKafkaHasLostIsPendingAgainAndOutlivesTheRetention() {
    announce(3);
    List<Deliveries.Receipt> receipts =
        List.of(
            new Deliveries.Receipt(1, 0, 0),
            new Deliveries.Receipt(2, 0, 1),
            new Deliveries.Receipt(3, 0, 2));
    write(
        tables -> {
          Deliveries deliveries = tables.deliveries();
          deliveries.follow(new TopicEnds("topic", Map.of(0, 0L)));
          assertThat(deliveries.add("another", receipts, OLD)).isFalse();
          assertThat(deliveries.add("topic", receipts, OLD)).isTrue();
          assertThat(deliveries.acknowledged()).contains(new TopicEnds("topic", Map.of(0, 3L)));
          assertThat(deliveries.undoFrom(0, 1, 10)).isEqualTo(2);
          assertThat(deliveries.count()).isEqualTo(1);
          assertThat(deliveries.prunedStacks()).isEmpty();
        });

    prune(CUTOFF);

    assertThat(column("SELECT position FROM outbox")).containsExactlyInAnyOrder("2", "3");
    write(
        tables -> {
          assertThat(tables.deliveries().prunedStacks()).hasSize(1);
          assertThat(tables.deliveries().undo(10)).isZero();
        });
  }

  @Test
  void usesNoPositionOrSequenceAgainAfterPruningEverything() {
    run("old", OLD, 3);
    announce(3);
    deliver(3, OLD);
    prune(CUTOFF);

    run("next", null, 1);
    announce(1);

    assertThat(column("SELECT position FROM logs")).containsExactly("4");
    assertThat(column("SELECT position FROM outbox")).containsExactly("4");
    assertThat(column("SELECT event_sequence FROM stacks")).containsExactly("4");
  }

  @Test
  void severalWorkersMayPruneAtOnce() {
    IntStream.range(0, 6).forEach(number -> run("old-" + number, OLD, 5));

    Stream.of("a", "b", "c")
        .map(
            worker ->
                CompletableFuture.runAsync(
                    new Pruning(store, worker, CUTOFF)::run, work -> new Thread(work).start()))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(column("SELECT run_id FROM logs")).isEmpty();
    assertThat(column("SELECT name FROM run_documents")).hasSize(6).containsOnly("receipt");
  }

  private void prune(Instant before) {
    new Pruning(store, "worker", before).run();
  }

  private void run(String id, Instant ended, int lines) {
    RunResult result =
        new RunResult(
            "web",
            "default",
            id,
            RunStatus.SUCCEEDED,
            0,
            0,
            0,
            List.of(),
            Map.of(),
            null,
            null,
            false);
    RunRequest request = RunRequest.forStack("web").build();
    write(
        tables -> {
          tables.runs().add(new Submission(id, "execution", RunKind.APPLY, request), Instant.EPOCH);
          storeDocuments(tables, id);
          for (int line = 0; line < lines; line++) {
            tables.logs().add(id, LogEntry.of(LogEntry.Kind.OUTPUT, null, "line"));
          }
          if (ended != null) {
            tables.runs().end(id, new RunEnd(result, null), ended);
          }
        });
  }

  private static void storeDocuments(Tables tables, String runId) {
    for (var name : List.of(Documents.UPLOAD, Documents.PLAN, RECEIPT)) {
      tables.documents().put(runId, new Documents.Name<>(name.name(), String.class), "text");
    }
    IntStream.range(0, 20)
        .forEach(number -> tables.documents().putChunk(runId, number, new byte[1]));
  }

  private static PlanBasis basisOf(String upload) {
    return new PlanBasis(
        new Source.Upload(upload),
        new FilesOrigin("", null),
        new ConfigurationSnapshot(Map.of()),
        List.of(),
        Map.of());
  }

  private void announce(int events) {
    write(tables -> IntStream.range(0, events).forEach(number -> taint(tables)));
  }

  private void deliver(int events, Instant time) {
    write(
        tables ->
            tables
                .outbox()
                .pending(events)
                .forEach(
                    event ->
                        tables
                            .sql()
                            .update(
                                "UPDATE outbox SET delivered_at = ? WHERE position = ?",
                                time,
                                event.position())));
  }

  private List<String> documents(String runId) {
    return column("SELECT name FROM run_documents WHERE run_id = ?", runId);
  }

  private List<String> column(String query, Object... parameters) {
    return store.read(tables -> tables.sql().list(query, row -> row.getString(1), parameters));
  }
}
