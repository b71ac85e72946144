package dev.sutler.runtime.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.base.failure.RetryableException;
import dev.sutler.base.masking.Masker;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ProviderAddress;
import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Value;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.service.Services;
import dev.sutler.runtime.service.StateService;
import dev.sutler.runtime.service.WorkspaceService;
import dev.sutler.runtime.service.direct.DirectServices;
import dev.sutler.runtime.transaction.ChangeAuthor;
import dev.sutler.runtime.transaction.FencedRunWriter;
import dev.sutler.runtime.transaction.StackTransaction;
import dev.sutler.runtime.transaction.TaintCause;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventCodec;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.sql.StoreException;
import dev.sutler.store.sql.StoreKey;
import dev.sutler.store.table.Outbox;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.terraform.state.Provisioning;
import dev.sutler.terraform.state.ResourceObject;
import dev.sutler.terraform.state.State;
import dev.sutler.terraform.state.StoredHooks;
import dev.sutler.terraform.statefile.StateFile;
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
    write(tables -> tables.states().save(WorkspaceId.defaultOf("web"), instance("plain-to-see")));
    close();
    open();

    assertThat(
            store.read(tables -> tables.states().state(WorkspaceId.defaultOf("web"))).instances())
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
    assertThat(
            store.read(tables -> tables.states().state(WorkspaceId.defaultOf("web"))).instances())
        .isEmpty();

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
            "web",
            "default",
            "first",
            RunStatus.SUCCEEDED,
            0,
            0,
            0,
            List.of(),
            Map.of(),
            null,
            null,
            false);
    write(tables -> tables.runs().end("first", new RunEnd(result, null), NOW));

    assertThat(holder()).isEqualTo("second");
  }

  @Test
  void aWorkerThatHasBeenReplacedCanWriteNoMore() {
    enqueue("run", RunKind.APPLY);
    FencedRunWriter old = writer();
    FencedRunWriter successor = writer();

    assertThatThrownBy(() -> old.write(transaction -> transaction.save(instance("old"))))
        .isInstanceOf(RetryableException.class);
    successor.write(transaction -> transaction.save(instance("new")));

    assertThat(
            store.read(tables -> tables.states().state(WorkspaceId.defaultOf("web"))).instances())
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
        WorkspaceId.defaultOf("web"),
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

  @Test
  void workspacesKeepStatesApartAndShareTheSequence() {
    WorkspaceId prod = new WorkspaceId("web", "prod");
    write(StoreContract::taint);
    store.write(new WorkspaceId("w_b", "other"), tables -> tables);
    services()
        .states()
        .push(prod, new StateFile("", 1, new State(List.of(instance("prod")), Map.of())), false);
    WorkspaceService workspaces = services().workspaces();
    assertThat(workspaces.names("web", List.of())).containsExactly("default", "prod");
    assertThat(workspaces.names("w_b", List.of())).containsExactly("default", "other");

    assertThat(workspaces.delete(prod, true)).containsExactly(instance("prod"));

    assertThat(workspaces.names("web", List.of("prod"))).containsExactly("default");
    assertThat(services().states().read(WorkspaceId.defaultOf("web")).instances()).hasSize(1);
    assertThat(store.<List<Outbox.Pending>>read(tables -> tables.outbox().pending(10)))
        .map(
            pending -> {
              Event.Origin origin =
                  EventCodec.decode(pending.event().array()).orElseThrow().origin();
              return pending.stack() + " " + origin.workspace() + " " + origin.sequence();
            })
        .containsExactly("web default 1", "web prod 2", "web prod 3");
  }

  @Test
  void anUnassignedStateMovesWithItsLineage() {
    WorkspaceId prod = new WorkspaceId("web", "prod");
    StateService states = services().states();
    write(StoreContract::taint);
    write(tables -> tables.sql().update("UPDATE stacks SET unassigned = 1"));
    Optional<StateFile> before = states.pull(WorkspaceId.defaultOf("web"));

    services().workspaces().assign(prod);

    assertThat(states.pull(prod)).isEqualTo(before);
    assertThat(states.read(WorkspaceId.defaultOf("web"))).isEqualTo(State.EMPTY);
  }

  Services services() {
    return DirectServices.open(
        store,
        Path.of("catalog"),
        null,
        () -> {
          throw new AssertionError("Editing a state needs no Temporal.");
        });
  }

  @Test
  void largeRunsMakeAPageShorter() {
    RunRequest large =
        RunRequest.forStack("web").variables(Map.of("text", "x".repeat(1 << 20))).build();
    List<String> ids = List.of("one", "two", "three");
    store.write(
        large.workspaceId(),
        tables -> {
          ids.forEach(
              id ->
                  tables
                      .runs()
                      .add(new Submission(id, "execution", RunKind.PLAN, large), Instant.now()));
          return ids;
        });

    var first = services().runs().page("web", null, null, 10);

    assertThat(first.items()).extracting(RunRecord::id).containsExactly("three", "two");
    assertThat(first.next()).isEqualTo("two");
    assertThat(services().runs().list(large.workspaceId(), 10))
        .extracting(RunRecord::id)
        .containsExactly("three", "two", "one");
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
    return store
        .read(tables -> tables.runs().headOfQueue(WorkspaceId.defaultOf("web")))
        .orElseThrow()
        .id();
  }

  FencedRunWriter writer() {
    return new FencedRunWriter(
        store,
        author(),
        store.write(WorkspaceId.defaultOf("web"), tables -> tables.runs().advanceFence("run")));
  }

  static void taint(Tables tables) {
    new StackTransaction(tables, author(), new Masker()).taint(instance("x"), TaintCause.BY_USER);
  }

  private static ChangeAuthor author() {
    return new ChangeAuthor(WorkspaceId.defaultOf("web"), "run", null, null, null);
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
