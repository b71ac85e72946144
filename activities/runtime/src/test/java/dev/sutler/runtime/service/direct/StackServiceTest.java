package dev.sutler.runtime.service.direct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ProviderAddress;
import dev.sutler.language.value.Value;
import dev.sutler.runtime.RuntimeFixture;
import dev.sutler.runtime.document.Lineage;
import dev.sutler.runtime.document.OutputUse;
import dev.sutler.runtime.document.StackFile;
import dev.sutler.runtime.document.UpstreamRead;
import dev.sutler.runtime.run.RunCloser;
import dev.sutler.runtime.run.RunPlanner;
import dev.sutler.runtime.service.ApiToken;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.Page;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.ServiceException.Reason;
import dev.sutler.runtime.service.StackOverview;
import dev.sutler.runtime.service.StackService;
import dev.sutler.runtime.service.StateService;
import dev.sutler.runtime.service.WorkspaceService;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.table.Tables;
import dev.sutler.runtime.table.UpstreamReads;
import dev.sutler.schemas.Role;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.terraform.state.Provisioning;
import dev.sutler.terraform.state.ResourceObject;
import dev.sutler.terraform.state.State;
import dev.sutler.terraform.state.StoredHooks;
import dev.sutler.terraform.statefile.StateFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class StackServiceTest extends RuntimeFixture {
  private static final Caller OWNER = new Caller.KeyHolder("ada");
  private static final WorkspaceId PROD = new WorkspaceId("web", "prod");

  @Test
  void sumsUpAllOfAStacksWorkspaces() {
    queue().enqueue(submission("first", RunKind.APPLY, ""));
    queue().enqueue(submission("second", RunKind.PLAN, ""));
    given(WEB, one("t.a", null, InstanceStatus.READY), one("data.t.b", null, InstanceStatus.READY));
    given(PROD, one("t.a", null, InstanceStatus.TAINTED));
    given(new WorkspaceId("web", "a"));

    StackOverview web =
        new StackOverview("web", List.of("default", "a", "prod"), 2, 1, run("second"));
    assertThat(stacks(OWNER).describe("web")).isEqualTo(web);
    assertThat(stacks(OWNER).list(null, 10)).isEqualTo(new Page<>(List.of(web), null));
    assertFails(Reason.NOT_FOUND, () -> stacks(OWNER).describe("web/prod"));
  }

  @Test
  void fillsAPageWithTheCallersStacksAndOpensNoOther() {
    List.of("a", "b-web", "c", "d-web", "e", "f-web", "g")
        .forEach(
            name -> given(WorkspaceId.defaultOf(name), one("t.a", null, InstanceStatus.READY)));
    store.write(
        tables ->
            tables
                .sql()
                .update("UPDATE instances SET body = ? WHERE stack IN ('c', 'g')", new byte[1]));
    StackService stacks = stacks(token(Role.READ, "*-web"));

    Page<StackOverview> first = stacks.list(null, 2);
    Page<StackOverview> second = stacks.list(first.next(), 1);

    assertThat(first.items()).extracting(StackOverview::name).containsExactly("b-web", "d-web");
    assertThat(first.next()).isEqualTo("d-web");
    assertThat(second.items()).extracting(StackOverview::name).containsExactly("f-web");
    assertThat(second.next()).isNull();
    assertThat(stacks(OWNER).list(null, 2).next()).isEqualTo("b-web");
    assertFails(Reason.REFUSED, () -> stacks.list(null, 0));
  }

  @Test
  void deletesNoStackThatHasAnInstanceOrAnOpenRun() {
    StackService stacks = stacks(OWNER);
    assertFails(Reason.NOT_FOUND, () -> stacks.delete("web", false));
    assertThat(stacks.exists("web")).isFalse();

    for (Instance left :
        List.of(
            one("t.a", "0a1b2c3d", InstanceStatus.READY),
            one("t.a", null, InstanceStatus.UNCONFIRMED))) {
      given(PROD, left);
      assertFails(Reason.CONFLICT, () -> stacks.delete("web", false));
      assertFails(Reason.CONFLICT, () -> workspaces(OWNER).delete(PROD, false));
      assertThat(workspaces(OWNER).delete(PROD, true)).containsExactly(left);
    }
    queue().enqueue(submission(RUN, RunKind.PLAN, ""));

    assertFails(Reason.CONFLICT, () -> stacks.delete("web", false));
    assertFails(Reason.REFUSED, () -> workspaces(OWNER).delete(WEB, true));
    assertThat(stacks.exists("web")).isTrue();
  }

  @Test
  void deletesWhatAnotherStackReadsOnlyByForce() {
    WorkspaceId app = WorkspaceId.defaultOf("app");
    given(PROD);
    store.write(
        app,
        tables -> {
          new UpstreamReads(tables.sql())
              .replace(app, List.of(new UpstreamRead(PROD, OutputUse.ALL, Map.of(), null)));
          return app;
        });

    assertThatThrownBy(() -> workspaces(OWNER).delete(PROD, false))
        .hasMessageContaining("are read by app.");
    assertFails(Reason.CONFLICT, () -> stacks(OWNER).delete("web", false));
    workspaces(OWNER).delete(PROD, true);

    assertThat(stacks(OWNER).describe("web").workspaces()).containsExactly("default");
  }

  @Test
  void leavesANewStackNothingButItsNumbers() throws InterruptedException {
    StackService stacks = stacks(OWNER);
    StateService states = new DirectStateService(new ServiceStore(store), OWNER);
    new RunCloser(planned(worker("disk-a"), "output \"o\" { value = 1 }"))
        .close(RunStatus.SUCCEEDED, null);
    states.push(WEB, new StateFile("old", 7, states.read(WEB)), true);
    given(PROD, one("data.t.b", null, InstanceStatus.READY));
    given(WorkspaceId.defaultOf("web2"), one("t.a", null, InstanceStatus.READY));
    store.write(
        tables -> {
          StackFile file = new StackFile("hosts", "", "rw-------", null);
          tables.stackFiles().update(WEB, List.of(file), Set.of("hosts"));
          return file;
        });
    stacks.claimBackend("backend", "web");
    stacks.addCheckout(List.of("checkout"), "web");
    long serial = read(tables -> tables.states().serial(WEB));
    long sequence = sequence();
    assertThat(states.read(WEB).outputs()).isNotEmpty();

    stacks.delete("web", false);

    assertThat(stacks.exists("web")).isFalse();
    assertThat(stacks.wasDeleted("web")).isTrue();
    assertThat(stacks.names()).containsExactly("web2");
    assertThat(stacks.describe("web2").instances()).isEqualTo(1);
    assertThat(stacks.ofBackend("backend")).isEmpty();
    assertThat(stacks.ofCheckout(List.of("checkout"))).isEmpty();
    assertFails(Reason.NOT_FOUND, () -> stacks.delete("web", false));

    workspaces(OWNER).create(PROD);

    assertThat(stacks.describe("web"))
        .isEqualTo(new StackOverview("web", List.of("default", "prod"), 0, 0, null));
    assertThat(List.of(states.read(WEB), states.read(PROD))).containsOnly(State.EMPTY);
    Lineage lineage = read(tables -> tables.states().lineage(WEB)).orElseThrow();
    assertThat(lineage.id()).isNotEqualTo("old");
    assertThat(lineage).isEqualTo(new Lineage(lineage.id(), 0, null));
    assertThat(states.isInUse(WEB)).isFalse();
    assertThat(stacks.wasDeleted("web")).isFalse();
    assertThat(read(tables -> tables.runs().before(null, "web", 10)).runs()).isEmpty();
    assertThat(states.history(WEB, null, 10).items()).allMatch(version -> version.serial() == 0);
    assertThat(read(tables -> tables.states().lastApplied(WEB)).isPresent()).isFalse();
    assertThat(read(tables -> tables.stackFiles().all(WEB).size()).intValue()).isZero();
    assertThat(read(tables -> tables.states().serial(WEB)).longValue()).isGreaterThan(serial);
    assertThat(sequence()).isEqualTo(sequence).isPositive();
    assertThat(run(RUN).status()).isEqualTo("succeeded");
    assertThat(run(RUN).workspaceId().stack()).isEqualTo("web");
  }

  @Test
  void givesANewStackNoFileOfTheOldOneOnAnyWorker() throws Exception {
    List<String> disks = List.of("disk-a", "disk-b");
    for (String disk : disks) {
      applyNothing("old-" + disk, disk);
      Files.createDirectories(cacheOn(disk));
    }

    stacks(OWNER).delete("web", false);

    for (String disk : disks) {
      applyNothing("new-" + disk, disk);
      assertThat(cacheOn(disk)).doesNotExist();
      Files.createDirectories(cacheOn(disk));
      applyNothing("next-" + disk, disk);
      assertThat(cacheOn(disk)).exists();
    }
  }

  /** The store never has it. */
  private Path cacheOn(String disk) {
    return environment(disk).workFolder().resolve("web/.terraform/cache");
  }

  private void applyNothing(String id, String disk) throws InterruptedException {
    queue().enqueue(submission(id, RunKind.APPLY, "locals {}"));
    RunSession session = worker(disk).of(id);
    new RunPlanner(session).plan();
    new RunCloser(session).close(RunStatus.SUCCEEDED, null);
  }

  @Test
  void letsAnyTokenFindItsOwnStackAndOnlyAnAdminWrite() {
    given(WEB);
    stacks(OWNER).claimBackend("backend", "web");
    StackService stacks = stacks(token(Role.RUN, "web"));
    WorkspaceService workspaces = workspaces(token(Role.RUN, "web"));

    assertThat(stacks.exists("web")).isTrue();
    assertThat(stacks.ofBackend("backend")).contains("web");
    assertThat(stacks.hasBackend("web")).isTrue();
    assertThat(stacks.lastFolders("web")).isEmpty();
    assertThat(stacks.isSuperseded("mark")).isFalse();
    assertThat(workspaces.hasUnassignedState("web")).isFalse();
    assertFails(
        Reason.FORBIDDEN,
        () -> stacks.list(null, 1),
        () -> stacks.describe("web"),
        () -> workspaces.names("web", List.of()));
    for (Role role : List.of(Role.READ, Role.RUN, Role.APPROVE, Role.SECRETS)) {
      assertCannotWrite(token(role, "web"));
      assertFails(Reason.FORBIDDEN, () -> stacks(token(role, "web")).supersede("mark"));
    }
  }

  @Test
  void showsNothingOfAnotherTokensStack() {
    given(WEB);
    stacks(OWNER).claimBackend("backend", "web");
    stacks(OWNER).addCheckout(List.of("checkout"), "web");
    Caller other = token(Role.ADMIN, "db");
    StackService stacks = stacks(other);

    assertThat(stacks.names()).isEmpty();
    assertThat(stacks.list(null, 1)).isEqualTo(new Page<>(List.of(), null));
    assertThat(stacks.ofCheckout(List.of("checkout"))).isEmpty();
    assertThatThrownBy(() -> stacks.ofBackend("backend")).hasMessageNotContaining("web");
    assertCannotWrite(other);
    assertFails(
        Reason.FORBIDDEN,
        () -> stacks.ofBackend("backend"),
        () -> stacks.claimBackend("backend", "db"),
        () -> stacks.exists("web"),
        () -> stacks.exists("absent"),
        () -> stacks.hasBackend("web"),
        () -> stacks.lastFolders("web"),
        () -> stacks.describe("web"),
        () -> workspaces(other).names("web", List.of()),
        () -> workspaces(other).hasUnassignedState("web"),
        () -> workspaces(other).refuseToBypassUnassignedState(PROD));
  }

  private void assertCannotWrite(Caller caller) {
    assertFails(
        Reason.FORBIDDEN,
        () -> stacks(caller).claimBackend("another", "web"),
        () -> stacks(caller).releaseBackendIfUnused("backend"),
        () -> stacks(caller).addCheckout(List.of("another"), "web"),
        () -> stacks(caller).delete("web", false),
        () -> workspaces(caller).create(PROD),
        () -> workspaces(caller).delete(PROD, true),
        () -> workspaces(caller).assign(PROD));
  }

  private static void assertFails(Reason reason, ThrowingCallable... calls) {
    for (ThrowingCallable call : calls) {
      assertThatThrownBy(call)
          .isInstanceOfSatisfying(
              ServiceException.class, failure -> assertThat(failure.reason()).isEqualTo(reason));
    }
  }

  private StackService stacks(Caller caller) {
    return new DirectStackService(new ServiceStore(store), caller);
  }

  private WorkspaceService workspaces(Caller caller) {
    ServiceStore services = new ServiceStore(store);
    return new DirectWorkspaceService(services, caller);
  }

  private static Caller token(Role role, String stacks) {
    return new Caller.TokenHolder(
        new ApiToken("ci", Set.of(role), List.of(stacks), Instant.EPOCH, null, null));
  }

  private <T> T read(Function<Tables, T> work) {
    return store.read(work);
  }

  private long sequence() {
    return read(
        tables -> tables.sql().number("SELECT event_sequence FROM stacks WHERE name = ?", WEB));
  }

  private void given(WorkspaceId workspace, Instance... instances) {
    store.write(
        workspace,
        tables -> {
          List.of(instances).forEach(instance -> tables.states().save(workspace, instance));
          return instances;
        });
  }

  private static Instance one(String address, @Nullable String deposedKey, InstanceStatus status) {
    return new Instance(
        UUID.randomUUID().toString(),
        InstanceAddress.parse(address),
        deposedKey,
        status,
        new ResourceObject(
            ProviderAddress.parse("acme/t"), 0, Value.object(Map.of()), "", null, false),
        List.of(),
        false,
        StoredHooks.NONE,
        Provisioning.NONE);
  }
}
