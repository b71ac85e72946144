package dev.sutler.runtime.temporal;

import static dev.sutler.schemas.EventType.STACK_EXPIRED;
import static dev.sutler.schemas.EventType.STACK_EXPIRING;
import static dev.sutler.schemas.EventType.STACK_EXPIRY_FAILED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.runtime.document.Expiry;
import dev.sutler.runtime.document.ReaderRules;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.document.TtlRules;
import dev.sutler.runtime.schedule.Schedules;
import dev.sutler.runtime.service.Services;
import dev.sutler.runtime.service.WorkspaceExpiry;
import dev.sutler.runtime.service.direct.DirectServices;
import dev.sutler.runtime.session.WorkerEnvironment;
import dev.sutler.runtime.table.Expiries;
import dev.sutler.runtime.unattended.StandingPermits;
import dev.sutler.runtime.upkeep.RestoredRuns;
import dev.sutler.schemas.Approval;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventCodec;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.ScheduleRequest;
import dev.sutler.schemas.Source;
import dev.sutler.schemas.Ttl;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.workflows.api.ScheduleRef;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Expiries on a real worker. Time is made to pass by moving their deadlines in the store. */
class ExpiryTest extends TemporalFixture {

  private static final String PLAIN = "resource \"terraform_data\" \"a\" {}";
  private static final WorkspaceId PROD = WorkspaceId.defaultOf("prod");
  private static final Ttl HOUR = Ttl.parse("1h");
  private static final TtlRules RULES =
      new TtlRules(
          List.of(new TtlRules.Rule("demo*", Ttl.parse("8h"))),
          List.of(new TtlRules.Rule("*-short", Ttl.parse("2h"))));

  private TemporalWorker worker;
  private Services key;

  @BeforeEach
  void startWorker() {
    WorkerEnvironment ruled =
        environment(
            "disk-a",
            stack -> stack.equals("prod") ? Approval.DESTRUCTIVE : Approval.NEVER,
            stack -> false,
            RULES,
            ReaderRules.NONE);
    var service = temporal.getWorkflowServiceStubs();
    worker = TemporalWorker.start(service, NAMESPACE, store, ruled, "a");
    key =
        DirectServices.open(
            store, folder, "root", () -> new DirectServices.Connection(service, NAMESPACE));
  }

  @AfterEach
  void stopWorker() {
    worker.close();
  }

  @Test
  void runsAndRulesSetKeepAndEndAnExpiry() {
    WorkspaceId demo = WorkspaceId.defaultOf("demo");
    assertThat(ttlAfter(RunKind.APPLY, order(WEB, PLAIN))).isEmpty();
    assertThat(ttlAfter(RunKind.APPLY, order(demo, PLAIN))).hasValue("8h");
    assertThat(ttlAfter(RunKind.APPLY, order(demo, PLAIN).ttl(HOUR))).hasValue("1h");
    Expiry set = expiry(demo).orElseThrow();
    finish(RunKind.APPLY, order(demo, PLAIN));
    finish(RunKind.APPLY, order(demo, "nonsense").ttl(Ttl.NONE));
    finish(RunKind.DESTROY, order(demo, PLAIN).targets(List.of("terraform_data.a")));
    assertThat(expiry(demo)).hasValue(set);
    assertThat(ttlAfter(RunKind.APPLY, order(demo, PLAIN).ttl(Ttl.NONE))).isEmpty();
    assertThat(ttlAfter(RunKind.APPLY, order(demo, PLAIN))).isEmpty();
    finish(RunKind.DESTROY, order(demo, PLAIN));
    assertThat(ttlAfter(RunKind.APPLY, order(demo, oneStep("false", "")))).hasValue("8h");

    WorkspaceId capped = new WorkspaceId("demo-short", "test");
    for (Ttl ttl : List.of(Ttl.NONE, Ttl.parse("3h"))) {
      assertThatThrownBy(() -> start(RunKind.APPLY, order(capped, PLAIN).ttl(ttl)))
          .hasMessageContaining("at most 2h");
      assertThat(ttlAfter(RunKind.APPLY, order(capped, PLAIN))).hasValue("2h");
      assertThatThrownBy(() -> set(capped, ttl)).hasMessageContaining("at most 2h");
    }
    key.workspaces().delete(capped, true);
    assertThat(key.expiries().list()).extracting(WorkspaceExpiry::stack).containsExactly("demo");
    assertThat(store.<Long>read(it -> it.sql().number("SELECT COUNT(*) FROM standing_permits")))
        .isOne();
  }

  @Test
  void onlyAFolderStackIsLentAnEnvironment() {
    finish(RunKind.APPLY, order(WEB, PLAIN));
    var daily = new ScheduleRequest(RunKind.DRIFT, "1d", null, null, false);
    Map<String, String> lent = Map.of("CLOUD_KEY", "first");

    assertThatThrownBy(() -> key.schedules().set(WEB, "drift", daily, lent))
        .hasMessageContaining("-pass-env");
    assertThatThrownBy(() -> key.expiries().set(WEB, HOUR, lent)).hasMessageContaining("-pass-env");
    assertThat(key.schedules().list(WEB)).isEmpty();
    assertThat(expiry(WEB)).isEmpty();
  }

  @Test
  void aWaitingDestroyGivesWayToAnExtensionAndOtherwiseNeedsItsApproval() {
    finish(RunKind.APPLY, order(PROD, PLAIN).ttl(HOUR));
    String first = expireAndAwaitApproval();
    set(PROD, HOUR);
    assertThat(ended(first).end().result().status()).isEqualTo(RunStatus.CANCELLED);

    String second = expireAndAwaitApproval();
    assertThat(ttlAfter(RunKind.APPLY, order(PROD, PLAIN).ttl(Ttl.parse("5h")))).hasValue("5h");
    assertThat(ended(second).end().result().destroyed()).isZero();

    String third = expireAndAwaitApproval();
    key.runs().approve(third, new Decision("root", null, null));
    assertThat(ended(third).end().result().destroyed()).isOne();
    assertThat(expiry(PROD)).isEmpty();
    assertThat(announced()).containsExactly(STACK_EXPIRED, STACK_EXPIRED, STACK_EXPIRED);
  }

  @Test
  void anApplyThatExtendsIsWaitedFor() throws IOException {
    finish(RunKind.APPLY, order(WEB, "locals {}").ttl(HOUR));
    String apply = start(RunKind.APPLY, order(WEB, blockingStep()).ttl(HOUR));
    eventually().until(() -> starts() == 1);
    backdate(WEB, Duration.ofHours(2));
    awaitCheck();
    letStepEnd();
    ended(apply);

    assertThat(expiry(WEB).orElseThrow().expiresAt()).isInTheFuture();
    assertThat(announced()).isEmpty();
  }

  @Test
  void aFailedExpiryIsAnnouncedAndTriedAgainLater() {
    String kept = "resource \"terraform_data\" \"a\" {\nlifecycle { prevent_destroy = true }\n}";
    finish(RunKind.APPLY, order(WEB, kept).ttl(HOUR));
    backdate(WEB, Duration.ofMinutes(50));
    awaitCheck();
    // The timer is lost, and a new one repeats no warning.
    temporal.getWorkflowClient().newUntypedWorkflowStub(ExpiryTimers.idOf(WEB)).terminate("lost");
    store.write(WEB, it -> it.sql().update("UPDATE expiries SET check_at = 1"));
    awaitCheck();
    assertThat(announced()).containsExactly(STACK_EXPIRING);

    backdate(WEB, Duration.ofHours(2));
    eventually().until(() -> expiry(WEB).orElseThrow().failures() == 1);
    change(WEB, expiry -> expiry.tryingWith(null));
    Expiry failed = eventually().until(() -> expiry(WEB).orElseThrow(), it -> it.failures() == 2);

    assertThat(announced())
        .containsExactly(STACK_EXPIRING, STACK_EXPIRED, STACK_EXPIRY_FAILED, STACK_EXPIRY_FAILED);
    assertThat(failed.error()).contains("prevent_destroy");
    Event last = expiryEvents().get(3);
    assertThat(Duration.between(last.time(), ((Detail.Expiry) last.detail()).retryAt()))
        .isGreaterThan(Duration.ofSeconds(20));
    assertThat(statuses()).hasSize(1);
  }

  @Test
  void aDestroyThatHasBegunCannotBePutOff() throws IOException {
    finish(
        RunKind.APPLY,
        order(WEB, blockingStep().replace("command =", "when = destroy\ncommand =")).ttl(HOUR));
    backdate(WEB, Duration.ofHours(2));
    eventually().until(() -> starts() == 1);

    assertThatThrownBy(() -> set(WEB, Ttl.NONE)).hasMessageContaining("is destroying it");
    letStepEnd();
    eventually().until(() -> !store.read(it -> it.sql().exists("SELECT 1 FROM expiries")));
    assertThat(statuses()).isEmpty();
  }

  @Test
  void aRestoredExpiryDestroysNothingUntilItIsSetAgain() {
    finish(RunKind.APPLY, order(WEB, PLAIN).ttl(HOUR));
    schedule(WEB, RunKind.APPLY);
    schedule(WEB, RunKind.DRIFT);
    store.write(
        WEB,
        tables -> {
          new Expiries(tables.sql()).put(WEB, Expiry.after(Duration.ofHours(1), Instant.EPOCH));
          RestoredRuns.settle(tables, "root");
          return tables;
        });
    awaitCheck();

    assertThat(announced()).containsExactly(STACK_EXPIRY_FAILED);
    assertThat(key.expiries().find(WEB).orElseThrow().suspended()).isTrue();
    assertThat(statuses()).hasSize(1);
    assertThat(key.schedules().describe(WEB, "apply").paused()).isTrue();
    assertThat(key.schedules().describe(WEB, "drift").paused()).isFalse();
    set(WEB, Ttl.parse("1s"));
    eventually().until(() -> statuses().isEmpty());
  }

  @Test
  void anAssignedWorkspaceTakesItsExpiryAndSchedulesAlong() {
    WorkspaceId other = new WorkspaceId(WEB.stack(), "other");
    finish(RunKind.APPLY, order(WEB, PLAIN).ttl(HOUR));
    schedule(WEB, RunKind.DRIFT);
    store.write(
        other,
        tables -> {
          tables.workspaces().assign(other);
          assertThat(new StandingPermits(tables).find(WEB, StandingPermits.EXPIRY)).isEmpty();
          return tables;
        });
    assertThat(expiry(WEB)).isEmpty();
    assertThat(key.schedules().list(WEB)).isEmpty();
    assertThat(key.schedules().list(other)).hasSize(1);

    change(other, expiry -> Expiry.after(Duration.ofHours(1), Instant.EPOCH));
    eventually().until(() -> expiry(other).isEmpty());
    assertThat(key.states().read(other).instances()).isEmpty();
    key.stacks().delete(WEB.stack(), false);
    assertThat(store.<List<ScheduleRef>>read(it -> new Schedules(it.sql()).all())).isEmpty();
  }

  private static RunRequest.Builder order(WorkspaceId workspace, String configuration) {
    return RunRequest.forStack(workspace.stack())
        .workspace(workspace.name())
        .source(new Source.Inline(Map.of("main.tf", configuration)))
        .approval(Approval.NEVER);
  }

  private String start(RunKind kind, RunRequest.Builder order) {
    String id = UUID.randomUUID().toString();
    key.runs().start(kind, id, order.build());
    return id;
  }

  private RunRecord finish(RunKind kind, RunRequest.Builder order) {
    return ended(start(kind, order));
  }

  private RunRecord ended(String id) {
    return eventually().until(() -> run(id), run -> run.end() != null);
  }

  private Optional<String> ttlAfter(RunKind kind, RunRequest.Builder order) {
    return expiry(finish(kind, order).workspaceId())
        .map(expiry -> new Ttl(Duration.between(expiry.setAt(), expiry.expiresAt())).toString());
  }

  private void schedule(WorkspaceId workspace, RunKind kind) {
    var daily = new ScheduleRequest(kind, "1d", null, null, false);
    key.schedules().set(workspace, kind.toString(), daily, Map.of());
  }

  private void set(WorkspaceId workspace, Ttl ttl) {
    key.expiries().set(workspace, ttl, Map.of());
  }

  private Optional<Expiry> expiry(WorkspaceId workspace) {
    return store.read(tables -> new Expiries(tables.sql()).find(workspace));
  }

  /** Gives the workspace an hour to live, which began that long ago. */
  private void backdate(WorkspaceId workspace, Duration age) {
    change(workspace, any -> Expiry.after(Duration.ofHours(1), Instant.now().minus(age)));
  }

  private void change(WorkspaceId workspace, UnaryOperator<Expiry> change) {
    store.write(
        workspace,
        tables -> {
          Expiries expiries = new Expiries(tables.sql());
          expiries.put(workspace, change.apply(expiries.find(workspace).orElseThrow()));
          return tables;
        });
  }

  private void awaitCheck() {
    eventually()
        .until(
            () -> store.read(it -> new Expiries(it.sql()).uncheckedSince(Instant.now(), 1)),
            List::isEmpty);
  }

  private String expireAndAwaitApproval() {
    backdate(PROD, Duration.ofHours(2));
    String id = eventually().until(() -> expiry(PROD).orElseThrow().runId(), Objects::nonNull);
    eventually()
        .until(
            () -> store.read(it -> it.runs().find(id)).filter(RunRecord::awaitsAnswer).isPresent());
    return id;
  }

  private List<Event> expiryEvents() {
    return store.read(tables -> tables.outbox().pending(1000)).stream()
        .map(pending -> EventCodec.decode(pending.event().array()).orElseThrow())
        .filter(event -> event.detail() instanceof Detail.Expiry)
        .toList();
  }

  private List<EventType> announced() {
    return expiryEvents().stream().map(Event::type).toList();
  }
}
