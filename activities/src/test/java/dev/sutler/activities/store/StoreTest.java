package dev.sutler.activities.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.activities.journal.Author;
import dev.sutler.activities.journal.Entry;
import dev.sutler.activities.journal.Journal;
import dev.sutler.activities.journal.NotNow;
import dev.sutler.activities.journal.TaintCause;
import dev.sutler.activities.output.Masker;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.InstanceStatus;
import dev.sutler.activities.state.Provisioning;
import dev.sutler.activities.state.ResourceObject;
import dev.sutler.activities.state.StoredHooks;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Value;
import dev.sutler.schemas.EventCodec;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import dev.sutler.workflows.api.RunEnd;
import dev.sutler.workflows.api.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {

  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

  @TempDir Path folder;
  private Store store;

  @BeforeEach
  void open() {
    store = Store.openSqlite(folder.resolve("the store?.db"), folder.resolve("key"));
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void keepsStateAcrossARestartAndNeverInPlainText() throws IOException {
    write(tables -> tables.stacks().save("web", instance("plain-to-see")));
    close();
    open();

    assertThat(store.read(tables -> tables.stacks().state("web")).instances())
        .containsExactly(instance("plain-to-see"));
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("plain-to-see");
      }
    }
  }

  @Test
  void stateAndItsEventCommitTogetherOrNotAtAll() {
    assertThatThrownBy(
            () ->
                write(
                    tables -> {
                      taint(tables);
                      throw new IllegalStateException("crash");
                    }))
        .hasMessage("crash");
    assertThat(store.read(tables -> tables.stacks().state("web")).instances()).isEmpty();

    write(StoreTest::taint);
    write(StoreTest::taint);

    assertThat(
            store.read(tables -> tables.outbox().pending(10)).stream()
                .map(
                    event ->
                        EventCodec.decode(event.event().array()).orElseThrow().origin().sequence()))
        .containsExactly(1L, 2L);
  }

  @Test
  void theOldestOpenRunThatIsNoPlanHoldsTheLock() {
    enqueue("plan", RunKind.PLAN);
    enqueue("first", RunKind.APPLY);
    enqueue("second", RunKind.DESTROY);
    assertThat(holder()).isEqualTo("first");

    RunResult result =
        new RunResult(
            "web", "first", RunStatus.SUCCEEDED, 0, 0, 0, List.of(), Map.of(), null, null, false);
    write(tables -> tables.runs().end("first", new RunEnd(result, null), NOW));

    assertThat(holder()).isEqualTo("second");
  }

  @Test
  void aWorkerThatHasBeenReplacedCanWriteNoMore() {
    enqueue("run", RunKind.APPLY);
    Journal old = journal();
    Journal successor = journal();

    assertThatThrownBy(() -> old.write(entry -> entry.save(instance("old"))))
        .isInstanceOf(NotNow.class);
    successor.write(entry -> entry.save(instance("new")));

    assertThat(store.read(tables -> tables.stacks().state("web")).instances())
        .containsExactly(instance("new"));
  }

  @Test
  void aLeasePassesOnOnlyOnceItHasRunOut() {
    assertThat(
            List.of(
                hold("a", 0),
                hold("b", 5),
                hold("a", 5),
                hold("b", 14),
                hold("b", 15),
                hold("a", 16)))
        .containsExactly(true, false, true, false, true, false);
  }

  @Test
  void namesAWrongKeyAsTheCause() throws IOException {
    Path other = folder.resolve("other");
    StoreKey.generate(other);

    assertThatThrownBy(() -> Store.openSqlite(folder.resolve("the store?.db"), other))
        .isInstanceOf(StoreException.class)
        .hasMessageContainingAll("another key", other.toString());
  }

  @Test
  void neverMakesANewKeyForAStoreThatExists() throws IOException {
    Files.delete(folder.resolve("key"));

    assertThatThrownBy(this::open).hasMessageContaining("key file");
    assertThat(folder.resolve("key")).doesNotExist();
  }

  @Test
  void refusesAStoreFromANewerVersion() {
    write(tables -> tables.sql().update("UPDATE schema_history SET version = '9999'"));

    assertThatThrownBy(this::open).hasMessageContainingAll("format 9999", "Upgrade Sutler");
  }

  private void write(Consumer<Tables> work) {
    store.write(
        "web",
        tables -> {
          work.accept(tables);
          return tables;
        });
  }

  private boolean hold(String holder, int second) {
    return store.write(
        tables ->
            tables.leases().hold("job", holder, NOW.plusSeconds(second), Duration.ofSeconds(10)));
  }

  private void enqueue(String id, RunKind kind) {
    write(
        tables ->
            tables
                .runs()
                .add(
                    new Submission(id, "execution", kind, RunRequest.forStack("web").build()),
                    NOW));
  }

  private String holder() {
    return store.read(tables -> tables.runs().headOfQueue("web")).orElseThrow().id();
  }

  private Journal journal() {
    return new Journal(
        store, author(), store.write("web", tables -> tables.runs().advanceFence("run")));
  }

  private static void taint(Tables tables) {
    new Entry(tables, author(), new Masker()).taint(instance("x"), TaintCause.BY_USER);
  }

  private static Author author() {
    return new Author("web", "run", null, null, null);
  }

  private static Instance instance(String text) {
    Value attributes = Value.object(Map.of("input", Value.of(text).withMark(Mark.SENSITIVE)));
    return new Instance(
        "i-1",
        InstanceAddress.parse("terraform_data.vm[0]"),
        null,
        InstanceStatus.READY,
        new ResourceObject("built-in", 0, attributes, "", false),
        List.of(),
        false,
        StoredHooks.NONE,
        Provisioning.NONE);
  }
}
