package dev.sutler.runtime.access;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.runtime.document.BatchApproval;
import dev.sutler.runtime.document.Lineage;
import dev.sutler.runtime.document.RunPermit;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.document.TokenIdentity;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.Store;
import dev.sutler.runtime.table.Tables;
import dev.sutler.runtime.upkeep.Restore;
import dev.sutler.runtime.upkeep.RestoredRuns;
import dev.sutler.schemas.Approval;
import dev.sutler.schemas.Command;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.Source;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.Database;
import dev.sutler.store.backup.Backup;
import dev.sutler.store.backup.UnpackedBackup;
import dev.sutler.workflows.api.BatchRef;
import dev.sutler.workflows.api.Submission;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On the store of 0.1.0, where "saved" was applied from a folder and "web" from the catalog. */
class PermitCheckTest {
  private static final Path FIXTURE = Path.of("../../acceptance/fixtures/0.1.0/store");
  private static final Decision ANN = new Decision("ann", null, null);

  @TempDir Path folder;
  private Store store;

  @BeforeEach
  void open() throws IOException {
    try (InputStream in =
        new GZIPInputStream(Files.newInputStream(FIXTURE.resolve("store.db.gz")))) {
      Files.copy(in, folder.resolve("store.db"));
    }
    store =
        new Store(Database.openSqlite(folder.resolve("store.db"), FIXTURE.resolve("store.key")));
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void aFolderStackIsClosedInEveryWorkspaceAndTheCatalogIsNot() {
    for (RunKind kind : RunKind.values()) {
      refused("new", kind, RunRequest.forStack("saved").build());
      refused("new", kind, catalog("saved").build());
      refused("new", kind, catalog("saved").workspace("other").build());
      admitted("new", kind, RunRequest.forStack("web").build());
      admitted("new", kind, catalog("unheard-of").build());
    }
  }

  @Test
  void aPermitIsForOneRequestUnderOneIdForADay() {
    RunRequest request = RunRequest.forStack("saved").build();
    permit(permits -> permits.allowRun("one", RunKind.PLAN, request));
    RunPermit lapsed = new RunPermit(RunKind.PLAN, request, Instant.EPOCH, null);
    write("saved", tables -> tables.documents().put("late", Documents.RUN_PERMIT, lapsed));

    admitted("one", RunKind.PLAN, request);
    refused("two", RunKind.PLAN, request);
    refused("late", RunKind.PLAN, request);
    refused("one", RunKind.DESTROY, request);
    refused("one", RunKind.PLAN, catalog("saved").build());
  }

  @Test
  void anUploadServesOnlyTheRequestThatItCameWith() {
    permit(permits -> permits.allowRun("up", RunKind.APPLY, upload("fresh", "up").build()));

    admitted("up", RunKind.APPLY, upload("fresh", "up").build());
    refused("up", RunKind.APPLY, upload("web", "up").build());
    refused("up", RunKind.APPLY, upload("fresh", "up").approval(Approval.NEVER).build());
  }

  @Test
  void aRestoreDropsThePermitsThatMayHaveBeenUsedSinceTheBackup() {
    RunRequest request = RunRequest.forStack("saved").build();
    permit(permits -> permits.allowRun("one", RunKind.DESTROY, request));

    Path key = FIXTURE.resolve("store.key");
    Backup.write(store.database(), folder.resolve("backup"));
    store.close();

    try (var backup = UnpackedBackup.of(folder.resolve("backup"), key, folder.resolve("scratch"))) {
      new Restore(backup, false, tables -> {}).intoSqlite(folder.resolve("restored.db"));
    }
    store = new Store(Database.openSqlite(folder.resolve("restored.db"), key));

    refused("one", RunKind.DESTROY, request);
  }

  @Test
  void aStackIsTheOwnersFromItsFirstApplyOnButNotFromAPlan() {
    queue("look", RunKind.PLAN, upload("fresh", "look").build());
    admitted("new", RunKind.APPLY, catalog("fresh").build());

    queue("first", RunKind.APPLY, upload("fresh", "first").build());
    refused("new", RunKind.APPLY, catalog("fresh").build());

    write("fresh", tables -> RestoredRuns.settle(tables, null));
    refused("new", RunKind.APPLY, catalog("fresh").build());
  }

  @Test
  void aPushedStateIsTheOwnersEvenForARunThatWasQueuedBefore() {
    RunRecord early = queue("early", RunKind.PLAN, catalog("pushed").build());
    check(it -> it.beforePlanning(early));

    write(
        "pushed",
        tables -> tables.states().saveLineage(early.workspaceId(), new Lineage("theirs", 1, 1L)));

    refused("new", RunKind.APPLY, catalog("pushed").build());
    assertThatThrownBy(() -> check(it -> it.beforePlanning(early)))
        .hasMessageContaining("folder stack");
  }

  @Test
  void anAnswerNeedsAPermitForItsRunItsVerbAndItsActor() {
    RunRecord run = queue("run", RunKind.APPLY, upload("web", "run").build());
    RunRecord next = queue("next", RunKind.APPLY, upload("web", "next").build());
    assertThatThrownBy(() -> check(it -> it.beforeRecording(run, true, ANN)))
        .hasMessageContaining("owner");

    permit(permits -> permits.allow("run", Command.Verb.APPROVE, ANN));

    check(it -> it.beforeSteering(run, Command.Verb.APPROVE, ANN));
    check(it -> it.beforeRecording(run, true, ANN));
    refused(next, Command.Verb.APPROVE, ANN);
    refused(run, Command.Verb.REJECT, ANN);
    refused(run, Command.Verb.CANCEL, ANN);
    refused(run, Command.Verb.APPROVE, new Decision("bob", null, null));
  }

  @Test
  void aPermitAndAnAnswersIdAreForOneWait() {
    queue("run", RunKind.APPLY, upload("web", "run").build());
    write("web", tables -> tables.runs().setPlanDigest("run", "plan"));
    permit(permits -> permits.allow("run", Command.Verb.APPROVE, ANN));

    RunRecord second = waitingFor(2);
    refused(second, Command.Verb.APPROVE, ANN);
    permit(permits -> permits.allow("run", Command.Verb.APPROVE, ANN));
    check(it -> it.beforeSteering(second, Command.Verb.APPROVE, ANN));
    Decision toSecond = ANN.orNaming(second.awaitedDigest());
    write("web", tables -> new PermitCheck(tables).bindAnswer("run", "click", toSecond));
    write("web", tables -> new PermitCheck(tables).bindAnswer("run", "click", toSecond));

    RunRecord third = waitingFor(3);
    Decision toThird = ANN.orNaming(third.awaitedDigest());
    refused(third, Command.Verb.APPROVE, ANN);
    assertThatThrownBy(() -> check(it -> it.beforeRecording(third, true, toThird)))
        .hasMessageContaining("owner");
    assertThatThrownBy(
            () ->
                write("web", tables -> new PermitCheck(tables).bindAnswer("run", "click", toThird)))
        .hasMessageContaining("given before");
  }

  @Test
  void aSeparateApproverMustAnswerEachBatchWithTheirOwnToken() {
    RunRecord run = queue("run", RunKind.APPLY, upload("web", "run").actor("bob").build());
    write("web", tables -> new SeparateApprover(tables).impose(run));
    RunRecord second = waitingFor(2);
    Decision bob = new Decision("bob", null, null);
    for (Decision answer : List.of(ANN, bob)) {
      TokenIdentity token = new TokenIdentity(answer.actor(), Instant.EPOCH, null, false);
      write("web", tables -> new Permits(tables, token).allow("run", Command.Verb.APPROVE, answer));
    }

    check(it -> it.beforeRecording(second, true, ANN));
    assertThatThrownBy(() -> check(it -> it.beforeRecording(second, true, bob)))
        .hasMessageContaining("bob asked for this run");
    RunRecord third = waitingFor(3);
    assertThatThrownBy(() -> check(it -> it.beforeRecording(third, true, ANN)))
        .hasMessageContaining("only a token proves");
  }

  private RunRecord waitingFor(int batch) {
    write(
        "web",
        tables -> {
          tables.runs().setPhase("run", Phase.APPLYING);
          tables
              .documents()
              .put(
                  "run",
                  Documents.LATEST_APPROVAL,
                  BatchApproval.askedFor(new BatchRef("run", "web", batch, 3)));
        });
    return store.read(tables -> tables.runs().get("run"));
  }

  private static RunRequest.Builder catalog(String stack) {
    return RunRequest.forStack(stack).source(new Source.Catalog("web"));
  }

  private static RunRequest.Builder upload(String stack, String id) {
    return RunRequest.forStack(stack).source(new Source.Upload(id));
  }

  private RunRecord queue(String id, RunKind kind, RunRequest request) {
    write(
        request.stack(),
        tables -> tables.runs().add(new Submission(id, "e", kind, request), Instant.now()));
    return store.read(tables -> tables.runs().find(id)).orElseThrow();
  }

  private void admitted(String id, RunKind kind, RunRequest request) {
    assertThatCode(() -> check(it -> it.beforeQueueing(new Submission(id, "e", kind, request))))
        .doesNotThrowAnyException();
  }

  private void refused(String id, RunKind kind, RunRequest request) {
    assertThatThrownBy(() -> check(it -> it.beforeQueueing(new Submission(id, "e", kind, request))))
        .hasMessageContaining("command line");
  }

  private void refused(RunRecord run, Command.Verb verb, Decision decision) {
    assertThatThrownBy(() -> check(it -> it.beforeSteering(run, verb, decision)))
        .hasMessageContaining("Only its owner");
  }

  private void permit(Consumer<Permits> work) {
    write("saved", tables -> work.accept(new Permits(tables, null)));
  }

  private void check(Consumer<PermitCheck> check) {
    store.read(
        tables -> {
          check.accept(new PermitCheck(tables));
          return tables;
        });
  }

  private void write(String stack, Consumer<Tables> work) {
    store.write(
        WorkspaceId.defaultOf(stack),
        tables -> {
          work.accept(tables);
          return tables;
        });
  }
}
