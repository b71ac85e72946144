package dev.sutler.activities.store;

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
import dev.sutler.language.address.ProviderAddress;
import dev.sutler.language.address.ProviderSource;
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
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the store promises, on each database. */
abstract class StoreContract {

  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

  @TempDir Path folder;
  Store store;

  abstract Store open(Path keyFile);

  @BeforeEach
  void makeKeyAndOpen() throws IOException {
    StoreKey.generate(folder.resolve("key"));
    open();
  }

  void open() {
    store = open(folder.resolve("key"));
  }

  @AfterEach
  void close() {
    Optional.ofNullable(store).ifPresent(Store::close);
  }

  @Test
  void keepsStateAcrossARestart() {
    write(tables -> tables.stacks().save("web", instance("plain-to-see")));
    close();
    open();

    assertThat(store.read(tables -> tables.stacks().state("web")).instances())
        .containsExactly(instance("plain-to-see"));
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

    write(StoreContract::taint);
    write(StoreContract::taint);

    assertThat(
            store.read(tables -> tables.outbox().pending(10)).stream()
                .map(
                    event ->
                        EventCodec.decode(event.event().array()).orElseThrow().origin().sequence()))
        .containsExactly(1L, 2L);
  }

  @Test
  void ofManyWritersAtOnceEachIsKeptOrUndoneByItself() {
    ExecutorService threads = Executors.newFixedThreadPool(12);
    List<CompletableFuture<Boolean>> writes =
        IntStream.range(0, 120)
            .mapToObj(
                number ->
                    CompletableFuture.runAsync(
                            () ->
                                write(
                                    tables -> {
                                      taint(tables);
                                      if (number % 3 == 0) {
                                        throw new IllegalStateException("crash");
                                      }
                                    }),
                            threads)
                        .handle((done, failure) -> failure == null))
            .toList();
    threads.shutdown();

    assertThat(writes.stream().map(CompletableFuture::join))
        .containsExactlyElementsOf(
            IntStream.range(0, 120).mapToObj(number -> number % 3 != 0).toList());
    close();
    open();
    assertThat(
            store.read(tables -> tables.outbox().pending(200)).stream()
                .map(
                    event ->
                        EventCodec.decode(event.event().array()).orElseThrow().origin().sequence()))
        .containsExactlyElementsOf(LongStream.rangeClosed(1, 80).boxed().toList());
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
  void writersOfOneStackNumberTheirEventsWithoutAGap() {
    IntStream.range(0, 8)
        .mapToObj(
            writer ->
                CompletableFuture.runAsync(
                    () -> IntStream.range(0, 10).forEach(n -> write(StoreContract::taint)),
                    work -> new Thread(work).start()))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(
            store.read(tables -> tables.outbox().pending(100)).stream()
                .map(
                    event ->
                        EventCodec.decode(event.event().array()).orElseThrow().origin().sequence()))
        .containsExactlyElementsOf(LongStream.rangeClosed(1, 80).boxed().toList());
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

    assertThatThrownBy(() -> open(other))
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

  void write(Consumer<Tables> work) {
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

  void enqueue(String id, RunKind kind) {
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

  Journal journal() {
    return new Journal(
        store, author(), store.write("web", tables -> tables.runs().advanceFence("run")));
  }

  static void taint(Tables tables) {
    new Entry(tables, author(), new Masker()).taint(instance("x"), TaintCause.BY_USER);
  }

  private static Author author() {
    return new Author("web", "run", null, null, null);
  }

  static Instance instance(String text) {
    Value attributes = Value.object(Map.of("input", Value.of(text).withMark(Mark.SENSITIVE)));
    return new Instance(
        "i-1",
        InstanceAddress.parse("terraform_data.vm[0]"),
        null,
        InstanceStatus.READY,
        new ResourceObject(
            ProviderAddress.defaultOf(ProviderSource.TERRAFORM), 0, attributes, "", null, false),
        List.of(),
        false,
        StoredHooks.NONE,
        Provisioning.NONE);
  }
}
