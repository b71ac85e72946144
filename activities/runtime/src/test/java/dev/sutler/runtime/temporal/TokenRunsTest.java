package dev.sutler.runtime.temporal;

import static dev.sutler.schemas.Role.ADMIN;
import static dev.sutler.schemas.Role.APPROVE;
import static dev.sutler.schemas.Role.READ;
import static dev.sutler.schemas.RunKind.APPLY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.base.masking.Masker;
import dev.sutler.client.SutlerClient;
import dev.sutler.language.address.Target;
import dev.sutler.language.config.ConfigurationSnapshot;
import dev.sutler.runtime.document.FilesOrigin;
import dev.sutler.runtime.document.ReaderRules;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.document.TtlRules;
import dev.sutler.runtime.document.Upload;
import dev.sutler.runtime.service.Page;
import dev.sutler.runtime.service.RunService;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.ServiceException.Reason;
import dev.sutler.runtime.service.ServiceProvider;
import dev.sutler.runtime.service.Services;
import dev.sutler.runtime.service.direct.DirectServiceProvider;
import dev.sutler.runtime.service.direct.DirectServices;
import dev.sutler.runtime.session.WorkerEnvironment;
import dev.sutler.runtime.table.Documents;
import dev.sutler.schemas.Approval;
import dev.sutler.schemas.Command;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Role;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.Source;
import dev.sutler.terraform.state.State;
import dev.sutler.terraform.statefile.StateFile;
import dev.sutler.workflows.api.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tokens at work on a real worker, where the stack prod always waits for a separate approver. */
class TokenRunsTest extends TemporalFixture {
  private static final Decision AS_BOB = new Decision("bob", null, null);
  private static final String ENTRY =
      """
      variable "size" { default = 1 }
      variable "password" {
        default   = null
        sensitive = true
      }
      resource "terraform_data" "a" { input = var.size }
      """;

  private TemporalWorker worker;
  private SutlerClient client;
  private ServiceProvider provider;
  private Services key;

  @BeforeEach
  void startWorker() throws IOException {
    WorkerEnvironment strict =
        environment(
            "disk-a",
            stack -> stack.equals("prod") ? Approval.ALWAYS : Approval.NEVER,
            "prod"::equals,
            TtlRules.NONE,
            ReaderRules.NONE);
    Path catalog = strict.sources().catalog();
    Files.writeString(Files.createDirectories(catalog.resolve("vm")).resolve("main.tf"), ENTRY);
    var service = temporal.getWorkflowServiceStubs();
    worker = TemporalWorker.start(service, NAMESPACE, store, strict, "a");
    client = new SutlerClient(service, NAMESPACE);
    provider = new DirectServiceProvider(store, client, catalog);
    key =
        DirectServices.open(
            store, catalog, "root", () -> new DirectServices.Connection(service, NAMESPACE));
  }

  @AfterEach
  void stopWorker() {
    worker.close();
  }

  @Test
  void theTokensNameIsTheActorAndAClaimedOneIsToldFromIt() {
    RunService ann = token(key, "ann", "web", READ, Role.RUN, APPROVE).runs();
    RunRequest request = order("web").approval(Approval.ALWAYS).actor("bob").build();

    ann.start(APPLY, "one", request);
    ann.start(APPLY, "one", request);
    waiting("one");
    fails(() -> ann.approve("one", new Decision(null, null, "x")), Reason.CONFLICT, "another plan");
    ann.reject("one", AS_BOB);
    RunRecord one = ended("one");
    assertThat(List.of(one.request().actor(), one.decision().actor())).containsOnly("ann");
    assertThat(List.of(one.actorVerified(), one.decisionVerified())).containsOnly(true);
    fails(() -> ann.approve("one", AS_BOB), Reason.CONFLICT, "not waiting");
    fails(() -> ann.cancel("one"), Reason.CONFLICT, "has ended");
    fails(() -> ann.cancel("none"), Reason.NOT_FOUND, "no run");

    client.start(APPLY, "two", order("web").approval(Approval.ALWAYS).actor("ann").build());
    assertThat(waiting("two").actorVerified()).isFalse();
    ann.cancel("two");
    assertThat(ended("two").end().error()).contains("Cancelled by ann.");

    ann.start(APPLY, "three", request);
    waiting("three");
    client.run("three").approve(new Decision("ann", null, null));
    assertThat(ended("three").end().result().status()).isEqualTo(RunStatus.SUCCEEDED);
    assertThat(run("three").decisionVerified()).isFalse();

    ann.start(RunKind.PLAN, "four", order("web").workspace("test").build());
    ended("four");
    Page<RunRecord> first = ann.page("web", null, null, 3);
    Page<RunRecord> second = ann.page("web", null, first.next(), 3);
    assertThat(first.items()).extracting(RunRecord::id).containsExactly("four", "three", "two");
    assertThat(second).isEqualTo(new Page<>(List.of(one), null));
    assertThat(ann.page("web", "test", null, 1)).isEqualTo(new Page<>(List.of(run("four")), null));
    fails(() -> ann.page("web", null, "none", 3), Reason.REFUSED, "not from this list");
  }

  @Test
  void aRequestThatCannotRunIsRefusedAndLeavesItsIdFree() {
    RunService ann = token(key, "ann", "web", Role.RUN).runs();
    RunService eve = token(key, "eve", "shop", Role.RUN).runs();
    RunRequest unknown = order("web").source(new Source.Catalog("none")).build();

    for (String id : List.of("", "a/0 b", "a".repeat(256), Command.idOf("shop", "1"))) {
      fails(() -> ann.start(APPLY, id, order("web").build()), Reason.REFUSED, "id");
    }
    fails(() -> ann.start(APPLY, "one", request("")), Reason.FORBIDDEN, "admin");
    fails(
        () -> ann.start(APPLY, "one", order("web").destroy(true).build()),
        Reason.REFUSED,
        "for a plan");
    fails(() -> ann.start(APPLY, "one", unknown), Reason.REFUSED, "none");

    eve.start(RunKind.PLAN, "one", order("shop").build());
    assertThatThrownBy(() -> ann.start(APPLY, "one", order("web").build()))
        .hasMessage("The id one has been used for a different request. Choose a new id.");
    ended("one");
  }

  @Test
  void anUploadIsItsOwnersAlone() {
    RunService ann = token(key, "ann", "web", ADMIN).runs();
    RunService eve = token(key, "eve", "*", ADMIN).runs();
    RunRequest request = RunRequest.forStack("web").source(new Source.Upload("up")).build();
    ann.upload("up", upload(null));

    fails(() -> eve.upload("up", upload(null)), Reason.CONFLICT, "different request");
    fails(() -> eve.uploadFiles("up", 0, new byte[1]), Reason.CONFLICT, "different request");
    fails(() -> eve.start(APPLY, "up", request), Reason.CONFLICT, "different request");
    fails(() -> eve.allowRun(APPLY, "up", order("web").build()), Reason.CONFLICT, "different");
    fails(() -> eve.upload("mine", upload("/srv")), Reason.REFUSED, "worker's machine");
    eve.withdraw("up");
    assertThat(store.<Long>read(tables -> tables.documents().size("up", Documents.UPLOAD)))
        .isPositive();

    ann.withdraw("up");
    eve.upload("up", upload(null));
    eve.start(RunKind.PLAN, "up", request);
    fails(() -> eve.upload("up", upload(null)), Reason.CONFLICT, "different request");
    ended("up");
  }

  @Test
  void onlyAnAdminGivesAFolderStackAnotherSource() {
    key.states().push(WEB, new StateFile("lineage", 1, State.EMPTY), false);
    RunService ann = token(key, "ann", "web", Role.RUN, APPROVE).runs();
    RunRequest request = order("web").approval(Approval.ALWAYS).build();

    fails(() -> ann.start(APPLY, "one", request), Reason.FORBIDDEN, "folder stack");
    token(key, "ops", "web", ADMIN).runs().start(APPLY, "one", request);
    waiting("one");
    assertThatThrownBy(() -> client.run("one").approve(AS_BOB)).hasMessageContaining("its owner");
    ann.approve("one", AS_BOB);
    assertThat(ended("one").end().result().status()).isEqualTo(RunStatus.SUCCEEDED);
  }

  @Test
  void aReaderIsNotShownASecretThatARequestShouldNotHaveHeld() {
    Services reader = token(key, "reader", "web", READ);
    client.start(APPLY, "good", order("web").variables(Map.of("size", 2)).build());
    client.start(APPLY, "bad", order("web").variables(Map.of("password", "hunter2")).build());
    ended("bad");

    assertThat(reader.runs().find("good").orElseThrow()).isEqualTo(run("good"));
    assertThat(
            List.of(
                reader.runs().find("bad"),
                reader.runs().current(WEB),
                reader.runs().list(WEB, 1),
                reader.runs().page("web", null, null, 1),
                reader.stacks().describe("web"),
                reader.stacks().list(null, 1)))
        .allSatisfy(
            shown -> assertThat(shown.toString()).contains(Masker.MASK).doesNotContain("hunter2"));
  }

  @Test
  void aReaderIsNotShownALoginInTheSource() {
    var git = new Source.Git("https://ann:hunter2@127.0.0.1/vm.git", "main", null);
    RunRequest request = RunRequest.forStack("web").source(git).build();
    store.write(
        WEB,
        tables -> {
          tables.runs().add(new Submission("git", "e", APPLY, request), Instant.now());
          return tables;
        });

    assertThat(token(key, "reader", "web", READ).runs().find("git").toString())
        .contains("vm.git")
        .doesNotContain("hunter2");
  }

  @Test
  void aCopyOfASecretStaysMaskedWhenItsInstanceIsGone() {
    Services reader = token(key, "reader", "web", READ);
    String text =
        """
        resource "terraform_data" "a" { input = sensitive("hunter2") }
        output "copy" { value = terraform_data.a.output }
        """;
    key.runs().start(APPLY, "one", request(text));
    ended("one");
    key.states().remove(WEB, List.of(Target.parse("terraform_data.a")), false);
    key.runs().start(RunKind.PLAN, "two", request(""));
    ended("two");

    assertThat(key.states().outputs(WEB).toString()).contains("hunter2");
    assertThat(
            List.of(
                reader.states().outputs(WEB),
                reader.runs().find("two"),
                reader.plans().json("two"),
                reader.plans().text("two")))
        .allSatisfy(
            shown -> assertThat(shown.toString()).contains(Masker.MASK).doesNotContain("hunter2"));
  }

  @Test
  void noPathLetsTheRequesterApprove() {
    Services ann = token(key, "ann", "prod", ADMIN);
    RunService bob = token(key, "bob", "prod", APPROVE).runs();
    RunService second = token(ann, "second", "prod", Role.RUN, APPROVE).runs();
    RunRequest request = order("prod").approval(Approval.NEVER).build();
    var overKafka = new Command.Steer("c", Command.Verb.APPROVE, "prod", null, null, AS_BOB);

    client.start(APPLY, "claimed", request);
    assertThat(ended("claimed").end().error()).contains("does not prove who made it");

    second.start(APPLY, "minted", request);
    waiting("minted");
    fails(() -> ann.runs().approve("minted", AS_BOB), Reason.FORBIDDEN, "made the other");
    second.reject("minted", AS_BOB);

    ann.runs().allowRun(APPLY, "allowed", order("prod").actor("cy").build());
    client.start(APPLY, "allowed", order("prod").actor("cy").build());
    assertThat(waiting("allowed").actorVerified()).isFalse();
    fails(() -> ann.runs().approve("allowed", AS_BOB), Reason.FORBIDDEN, "ann asked for");
    ann.runs().cancel("allowed");

    ann.runs().start(APPLY, "one", request);
    assertThat(waiting("one").separateApprover()).isTrue();
    fails(() -> ann.runs().approve("one", AS_BOB), Reason.FORBIDDEN, "ann asked for");
    fails(() -> second.approve("one", AS_BOB), Reason.FORBIDDEN, "made the other");
    fails(() -> key.runs().approve("one", AS_BOB), Reason.FORBIDDEN, "only a token");
    fails(
        () -> ann.runs().allow(Command.Verb.APPROVE, "one", AS_BOB),
        Reason.FORBIDDEN,
        "only a token");
    fails(() -> provider.forUnverified().runs().steer(overKafka), Reason.REFUSED, "only a token");
    for (String actor : List.of("ann", "bob", "second")) {
      assertThatThrownBy(() -> client.run("one").approve(new Decision(actor, null, null)))
          .hasMessageContaining("only a token");
    }

    bob.approve("one", AS_BOB);
    assertThat(ended("one").end().result().status()).isEqualTo(RunStatus.SUCCEEDED);
  }

  private Services token(Services maker, String name, String stacks, Role... roles) {
    return provider.forToken(
        maker.tokens().create(name, Set.of(roles), List.of(stacks), null).secret());
  }

  private static RunRequest.Builder order(String stack) {
    return RunRequest.forStack(stack).source(new Source.Catalog("vm"));
  }

  private static Upload upload(String userFolder) {
    return new Upload(
        new FilesOrigin("", null, userFolder, null),
        Map.of(),
        List.of(),
        new ConfigurationSnapshot(Map.of("main.tf", ENTRY)),
        List.of(),
        Upload.Options.of(null, null),
        null);
  }

  private RunRecord waiting(String id) {
    return eventually().until(() -> run(id), RunRecord::awaitsAnswer);
  }

  private RunRecord ended(String id) {
    return eventually().until(() -> run(id), run -> run.end() != null);
  }

  private static void fails(ThrowingCallable call, Reason reason, String text) {
    assertThatThrownBy(call)
        .hasMessageContaining(text)
        .isInstanceOfSatisfying(
            ServiceException.class, failure -> assertThat(failure.reason()).isEqualTo(reason));
  }
}
