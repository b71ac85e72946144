package dev.sutler.cli.deployment;

import static dev.sutler.schemas.EventType.RUN_APPROVAL_REQUESTED;
import static dev.sutler.schemas.EventType.RUN_COMPLETED;
import static dev.sutler.schemas.EventType.RUN_FAILED;
import static dev.sutler.schemas.EventType.RUN_STARTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.sutler.client.RefusedException;
import dev.sutler.client.RunFailedException;
import dev.sutler.client.RunHandle;
import dev.sutler.schemas.Approval;
import dev.sutler.schemas.Command;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.Json;
import dev.sutler.schemas.Names;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.Source;
import dev.sutler.server.local.LocalService;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowFailedException;
import io.temporal.client.WorkflowStub;
import io.temporal.failure.ApplicationFailure;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sutler as other services meet it, on one local stack, with the traffic held to the schemas. */
class ServiceTest {

  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

  @TempDir static Path folder;
  private static Team team;

  @BeforeAll
  static void startTheStack() throws IOException {
    team = new Team(folder);
    team.addToCatalog(
        "vm",
        "main.tf",
        """
        variable "size" { default = 1 }
        resource "terraform_data" "vm" {
          input = var.size
          provisioner "local-exec" { command = "test ${var.size} != 0" }
        }
        output "size" { value = terraform_data.vm.output }
        """);
  }

  @AfterAll
  static void stopTheStack() {
    team.close();
  }

  @Test
  void aCommandStartsOneRunInEitherModeHoweverOftenItComes() throws Exception {
    String data = request("once", "never");
    send("once", "1", "apply", data);
    team.send(
        "once",
        data,
        "ce_specversion",
        "1.0",
        "ce_id",
        "once-1",
        "ce_source",
        "/test",
        "ce_type",
        "sutler.command.apply");
    team.events("once", RUN_COMPLETED, 1);
    send("once", "1", "apply", data);
    send("once", "2", "destroy", "{\"stack\": \"once\"}");

    assertThat(team.events("once", RUN_COMPLETED, 2))
        .extracting(event -> event.origin().runId())
        .containsExactly(Command.idOf("/test", "once-1"), Command.idOf("/test", "once-2"));
    assertThat(team.refusals("once")).isEmpty();
    team.records(Names.EVENTS_TOPIC, "once").forEach(event -> fits("event", event.value()));
  }

  @Test
  void aRequestHasTheOptionsOfTheCommandLine() throws Exception {
    Path hookRan = folder.resolve("hook-ran");
    team.addToCatalog(
        "hooked",
        "main.tf",
        """
        variable "size" { default = 1 }
        resource "terraform_data" "vm" {
          input = var.size
          provisioner "local-exec" {
            when    = destroy
            command = "touch %s"
          }
        }
        """
            .formatted(hookRan));
    Supplier<RunRequest.Builder> stack = () -> RunRequest.forStack("options");
    RunRequest first =
        stack.get().source(new Source.Catalog("hooked")).parallelism(1).refresh(false).build();
    assertThat(run(RunKind.APPLY, "options-1", first).added()).isEqualTo(1);

    RunRequest refresh = stack.get().variables(Map.of("size", 2)).refreshOnly(true).build();
    assertThat(run(RunKind.APPLY, "options-2", refresh).changed()).isZero();
    assertThatThrownBy(() -> run(RunKind.DESTROY, "options-3", refresh))
        .hasMessageContaining("does not go with a destroy");

    RunRequest destroy = stack.get().destroy(true).build();
    assertThat(run(RunKind.PLAN, "options-4", destroy).destroyed()).isEqualTo(1);
    assertThatThrownBy(() -> run(RunKind.APPLY, "options-5", destroy))
        .hasMessageContaining("is for a plan");

    send("options", "1", "destroy", "{\"stack\": \"options\", \"skipDestroyHooks\": true}");
    team.events("options", EventType.RESOURCE_DESTROYED, 1);
    assertThat(hookRan).doesNotExist();
  }

  private static RunResult run(RunKind kind, String id, RunRequest request) {
    return team.client.start(kind, id, request).await();
  }

  @Test
  void setsAsideWhatCannotBeUsedAndGoesOn() throws Exception {
    team.send("bad", null);
    team.send("bad", "x".repeat(3_000_000));
    send("bad", "1", "apply", "{\"stack\": \"bad\", \"source\": {\"catalog\": \"absent\"}}");
    send("bad", "2", "cancel", "{\"runId\": \"absent\"}");
    send("bad", "3", "apply", request("bad", "never"));
    send("bad", "3", "apply", request("bad", "always"));

    assertThat(team.refusals("bad"))
        .satisfiesExactly(
            empty -> assertThat(empty).contains("must be one CloudEvent"),
            huge -> assertThat(huge).contains("not valid JSON"),
            catalog -> assertThat(catalog).contains("absent"),
            cancel -> assertThat(cancel).contains("no open run"),
            reused -> assertThat(reused).contains("different request"));
    team.events("bad", RUN_COMPLETED, 1);
  }

  @Test
  void aRepeatedAnswerNeverReachesALaterRun() throws Exception {
    String target = "{\"stack\": \"ask\", \"actor\": \"ann\"}";
    List<String> verbs = List.of("reject", "cancel", "approve");
    send("ask", "early", "approve", target);
    for (int round = 0; round < verbs.size(); round++) {
      send("ask", "run" + round, "apply", request("ask", "always"));
      team.events("ask", RUN_APPROVAL_REQUESTED, round + 1);
      send("ask", "early", "approve", target);
      for (String verb : verbs.subList(0, round + 1)) {
        send("ask", verb, verb, target);
      }
    }

    assertThat(team.events("ask", RUN_COMPLETED, 2))
        .extracting(ServiceTest::status)
        .containsExactly(RunStatus.REJECTED, RunStatus.SUCCEEDED);
    assertThat(team.events("ask", RUN_FAILED, 1))
        .extracting(ServiceTest::status)
        .containsExactly(RunStatus.CANCELLED);
    assertThat(team.refusals("ask")).containsOnly("The stack ask has no open run.");
    team.records(Names.EVENTS_TOPIC, "ask").forEach(event -> fits("event", event.value()));
  }

  @Test
  void commandsOutlastTemporalAndTheWorker() throws Exception {
    team.kill(LocalService.TEMPORAL);
    send("outage", "1", "apply", request("outage", "never"));
    team.kill(LocalService.WORKER);
    send("outage", "2", "destroy", "{\"stack\": \"outage\"}");
    team.up();

    team.events("outage", RUN_COMPLETED, 2);
    assertThat(team.events("outage", RUN_STARTED, 2))
        .extracting(event -> ((Detail.RunStarted) event.detail()).kind())
        .containsExactly(RunKind.APPLY, RunKind.DESTROY);
    assertThat(team.refusals("outage")).isEmpty();
  }

  @Test
  void aClosedIdGivesItsOutcomeWithEveryDigitOrIsRefused() throws Exception {
    BigDecimal size = new BigDecimal("12345678901234567890.123456789");
    RunRequest request = vm("digits").variables(Map.of("size", size)).build();
    fits("request", Json.newMapper().writeValueAsString(request));
    RunHandle run = team.client.start(RunKind.APPLY, "digits-1", request);
    RunResult result = run.await(Team.LIMIT);

    fits("result", raw("digits-1").getResult(JsonNode.class).toString());
    assertThat(result.outputs().get("size").decimalValue()).isEqualTo(size);
    Detail ended = team.events("digits", RUN_COMPLETED, 1).get(0).detail();
    assertThat(((Detail.RunEnded) ended).outputs()).isEqualTo(result.outputs());
    assertThatThrownBy(() -> team.client.start(RunKind.APPLY, "digits-1", vm("digits").build()))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("different request");
    assertThat(run.await(Team.LIMIT)).isEqualTo(result);
    assertThat(team.client.start(RunKind.APPLY, "digits-1", request).await()).isEqualTo(result);
  }

  @Test
  void anOpenRunRefusesAnotherKindAndTakesOneAnswer() throws Exception {
    RunRequest request = vm("open").approval(Approval.ALWAYS).build();
    RunHandle run = team.client.start(RunKind.APPLY, "open-1", request);
    team.events("open", RUN_APPROVAL_REQUESTED, 1);

    assertThat(run.status().phase()).isEqualTo(Phase.AWAITING_APPROVAL);
    fits("status", raw("open-1").query(Names.STATUS_QUERY, JsonNode.class).toString());
    assertThatThrownBy(() -> team.client.start(RunKind.DESTROY, "open-1", request))
        .isInstanceOf(RefusedException.class);
    Decision yes = new Decision("ann", null, run.status().planDigest());
    run.approve(yes, "click-1");
    run.approve(yes, "click-1");
    assertThatThrownBy(() -> run.approve(yes)).isInstanceOf(RefusedException.class);
    assertThat(run.await(Team.LIMIT).added()).isOne();
  }

  @Test
  void theResultsOfPlansAndFailedRunsFitTheSchema() throws Exception {
    RunRequest request = vm("broken").variables(Map.of("size", 0)).build();
    assertThat(team.client.start(RunKind.PLAN, "broken-1", request).await().changes()).hasSize(1);
    fits("result", raw("broken-1").getResult(JsonNode.class).toString());

    RunHandle run = team.client.start(RunKind.APPLY, "broken-2", request);
    RunFailedException failed = catchThrowableOfType(RunFailedException.class, run::await);
    assertThat(failed.result().orElseThrow().tainted()).containsExactly("terraform_data.vm");
    var cause = (ApplicationFailure) ((WorkflowFailedException) failed.getCause()).getCause();
    fits("result", cause.getDetails().get(JsonNode.class).toString());
    team.events("broken", RUN_FAILED, 1);
    team.records(Names.EVENTS_TOPIC, "broken").forEach(event -> fits("event", event.value()));
  }

  @Test
  void theExampleOrdersAMachineWithNothingButTheClient() throws Exception {
    for (String name : List.of("main.tf", "app.conf", "install.sh")) {
      team.addToCatalog("web", name, Files.readString(Path.of("../../examples/quickstart", name)));
    }
    String withoutEngine =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(it -> !it.matches(".*\\b(language|workflows|activities|worker).target.*"))
            .collect(Collectors.joining(File.pathSeparator));
    Path output = folder.resolve("example.log");
    Process example =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                withoutEngine,
                "../../examples/order-service/OrderService.java",
                team.settings.temporalAddress().orElseThrow(),
                team.settings.kafkaBootstrapServers().orElseThrow(),
                "order-1")
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(example.waitFor(Team.LIMIT.toSeconds(), TimeUnit.SECONDS)).isTrue();
      assertThat(output)
          .content()
          .contains("sutler.resource.created sutler_sandbox.web", "order-1 is ready at 127.");
      assertThat(example.exitValue()).isZero();
    } finally {
      example.destroyForcibly();
      team.client.start(RunKind.DESTROY, "end-1", RunRequest.forStack("order-1").build()).await();
    }
  }

  private static RunRequest.Builder vm(String stack) {
    return RunRequest.forStack(stack).source(new Source.Catalog("vm"));
  }

  private static String request(String stack, String approval) {
    return "{\"stack\": \"%s\", \"source\": {\"catalog\": \"vm\"}, \"approval\": \"%s\"}"
        .formatted(stack, approval);
  }

  private static void send(String stack, String id, String verb, String data) throws Exception {
    String command =
        """
        {"specversion": "1.0", "source": "/test", "id": "%s-%s",
         "type": "sutler.command.%s", "data": %s}"""
            .formatted(stack, id, verb, data);
    fits("command", command);
    team.send(stack, command, "content-type", "application/cloudevents+json");
  }

  private static RunStatus status(Event ended) {
    return ((Detail.RunEnded) ended.detail()).status();
  }

  private static WorkflowStub raw(String runId) {
    return WorkflowClient.newInstance(team.temporal).newUntypedWorkflowStub(runId);
  }

  private static void fits(String schema, String json) {
    var location = SchemaLocation.of("classpath:dev/sutler/schemas/" + schema + ".schema.json");
    assertThat(SCHEMAS.getSchema(location).validate(json, InputFormat.JSON)).as(json).isEmpty();
  }
}
