package dev.sutler.runtime.service.direct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.client.SutlerClient;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.RunService;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.ServiceException.Reason;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.Store;
import dev.sutler.schemas.Command;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.Source;
import dev.sutler.store.Database;
import dev.sutler.workflows.api.Submission;
import io.grpc.Status;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Supplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who may do what, which is settled before Temporal hears of it. */
class RunServiceTest {
  private static final Decision BY_EVE = new Decision("eve", null, null);

  private Store store;
  private RunService owners;
  private RunService others;

  @BeforeEach
  void queueARunOfAFolder(@TempDir Path folder) {
    store = new Store(Database.openSqlite(folder.resolve("store.db"), folder.resolve("key")));
    Supplier<SutlerClient> away =
        () -> {
          throw Status.UNAVAILABLE.asRuntimeException();
        };
    owners = new DirectRunService(new ServiceStore(store), away, new Caller.KeyHolder("ada"));
    others = new DirectRunService(new ServiceStore(store), away, new Caller.Unverified());
    RunRequest request = RunRequest.forStack("web").source(new Source.Upload("run")).build();
    store.write(
        request.workspaceId(),
        tables -> {
          tables
              .runs()
              .add(new Submission("run", "execution", RunKind.APPLY, request), Instant.now());
          return request;
        });
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void othersNeedAPermitToSteerTheOwnersRun() {
    store.write(
        tables -> {
          tables.runs().setPhase("run", Phase.AWAITING_APPROVAL);
          return tables;
        });
    fails(() -> others.approve("run", BY_EVE), Reason.FORBIDDEN, "Only its owner may approve");
    fails(() -> others.reject("run", BY_EVE), Reason.FORBIDDEN, "Only its owner may reject");
    fails(() -> others.cancel("run"), Reason.FORBIDDEN, "Only its owner may cancel");

    owners.allow(Command.Verb.CANCEL, "run", BY_EVE);

    fails(() -> others.steer(cancel("1")), Reason.UNAVAILABLE, "Temporal does not answer");
  }

  @Test
  void aCommandThatWasRefusedStaysRefused() {
    fails(() -> others.steer(cancel("1")), Reason.REFUSED, "Only its owner may cancel");

    owners.allow(Command.Verb.CANCEL, "run", BY_EVE);

    fails(() -> others.steer(cancel("1")), Reason.REFUSED, "Only its owner may cancel");
  }

  @Test
  void othersGiveNoPermitAndReadNoSecret() {
    RunRequest request = RunRequest.forStack("web").build();

    fails(
        () -> others.allow(Command.Verb.CANCEL, "run", BY_EVE), Reason.FORBIDDEN, "needs a token");
    fails(
        () -> others.allowRun(RunKind.DESTROY, "new", request), Reason.FORBIDDEN, "needs a token");
    fails(() -> others.uploadFiles("run", 0, new byte[1]), Reason.FORBIDDEN, "needs a token");
    fails(() -> others.plan("run"), Reason.FORBIDDEN, "needs a token");
    fails(() -> others.log("run", 0), Reason.FORBIDDEN, "needs a token");
  }

  @Test
  void onlyTheOwnersStartLeavesAPermit() {
    RunRequest request = RunRequest.forStack("web").build();

    fails(() -> owners.start(RunKind.DESTROY, "mine", request), Reason.UNAVAILABLE, "Temporal");
    fails(() -> others.start(RunKind.DESTROY, "theirs", request), Reason.UNAVAILABLE, "Temporal");

    assertThat(hasPermit("mine")).isTrue();
    assertThat(hasPermit("theirs")).isFalse();
  }

  private boolean hasPermit(String runId) {
    return store.read(tables -> tables.documents().find(runId, Documents.RUN_PERMIT)).isPresent();
  }

  private static Command.Steer cancel(String id) {
    return new Command.Steer(id, Command.Verb.CANCEL, "web", null, null, BY_EVE);
  }

  private static void fails(ThrowingCallable call, Reason reason, String summary) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            ServiceException.class,
            failure -> {
              assertThat(failure.reason()).isEqualTo(reason);
              assertThat(failure.diagnostics().get(0).summary()).contains(summary);
            });
  }
}
