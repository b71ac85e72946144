package dev.sutler.runtime.temporal;

import static dev.sutler.schemas.RunKind.APPLY;
import static dev.sutler.schemas.RunKind.DESTROY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sutler.client.SutlerClient;
import dev.sutler.language.value.Value;
import dev.sutler.runtime.document.ReaderRules;
import dev.sutler.runtime.document.TtlRules;
import dev.sutler.runtime.service.RunService;
import dev.sutler.runtime.service.Services;
import dev.sutler.runtime.service.direct.DirectServiceProvider;
import dev.sutler.runtime.service.direct.DirectServices;
import dev.sutler.runtime.session.WorkerEnvironment;
import dev.sutler.schemas.Approval;
import dev.sutler.schemas.Role;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.Source;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.state.OutputValue;
import dev.sutler.terraform.state.State;
import dev.sutler.terraform.statefile.StateFile;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs that read other states, on a real worker. The stack web holds a state that was pushed. */
class RemoteStateRunsTest extends TemporalFixture {
  private static final String NETWORK =
      """
      variable "password" {
        default   = "hunter2"
        sensitive = true
      }
      output "subnet" { value = "of-the-catalog" }
      output "url" { value = nonsensitive("db://${var.password}@host") }
      output "key" {
        value     = "hunter3"
        sensitive = true
      }
      """;
  private static final String READER =
      """
      variable "backend" {}
      variable "config" { type = map(string) }
      data "terraform_remote_state" "other" {
        backend = var.backend
        config  = var.config
      }
      output "subnet" { value = data.terraform_remote_state.other.outputs.subnet }
      """;
  private static final String LOGIN =
      """
      data "terraform_remote_state" "network" {
        backend = "sutler"
        config  = { stack = "network" }
      }
      locals { network = data.terraform_remote_state.network.outputs }
      resource "terraform_data" "login" {
        input = { url = local.network.url, key = local.network.key }
        provisioner "local-exec" { command = "echo in ${self.input.url} ${self.input.key}" }
        provisioner "local-exec" {
          when    = destroy
          command = "echo out ${self.input.url}"
        }
      }
      output "url" { value = local.network.url }
      output "key" { value = local.network.key }
      """;

  private TemporalWorker worker;
  private SutlerClient client;
  private Services key;
  private Path catalog;

  @AfterEach
  void stopWorker() {
    worker.close();
  }

  @Test
  void byDefaultARunReadsWhatItsRequesterCouldReach() throws IOException {
    startWorker();
    overTemporal(order("network", "network").build());

    assertThat(overTemporal(readerOf("app", "network"))).contains("of-the-catalog");
    assertThat(overTemporal(readerOf("app", "web"))).contains("is a folder stack");
    assertThat(with(token("app"), readerOf("app", "network"))).contains("token of this run");
    assertThat(with(token("*"), readerOf("app", "web"))).contains("of-the-stack");
    assertThat(with(key.runs(), readerOf("app", "network"))).contains("of-the-catalog");
    assertThat(with(key.runs(), readerOf("app", "absent"))).contains("There is no stack absent");
  }

  @Test
  void aWorkersRulesLimitEveryoneAndOpenAStackThatTheyName() throws IOException {
    startWorker(new ReaderRules.Rule("web", "app"), new ReaderRules.Rule("w*", "dev"));

    assertThat(overTemporal(readerOf("app", "web"))).contains("of-the-stack");
    assertThat(overTemporal(readerOf("dev", "web"))).contains("is a folder stack");
    assertThat(with(key.runs(), readerOf("edge", "web"))).contains("add web=edge to SUTLER_");
  }

  @Test
  void secretsStayMaskedEvenInARunThatDoesNotReadThemAgain() throws IOException {
    startWorker();
    overTemporal(order("network", "network").build());

    String applied = overTemporal(order("app", "login").build());
    String shown = key.states().readMasked(WorkspaceId.defaultOf("app")).toString();
    String destroyed =
        told(
            id ->
                client.start(
                    DESTROY, id, RunRequest.forStack("app").approval(Approval.NEVER).build()));
    List<String> events =
        store.read(tables -> tables.outbox().pending(100)).stream()
            .map(pending -> new String(pending.event().array(), UTF_8))
            .toList();

    assertThat(applied).contains("in (sensitive value)");
    assertThat(destroyed).contains("out (sensitive value)");
    assertThat(applied + shown + destroyed + events).doesNotContain("hunter");
  }

  @Test
  void aFileThatWasMovedIsKnownByItsLineageWhereverItIsFetched() throws IOException {
    startWorker();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          byte[] file =
              """
              {"version": 4, "lineage": "moved", "serial": %s, "resources": [],
               "outputs": {"subnet": {"type": "string", "value": "of-the-file"}}}
              """
                  .formatted(exchange.getRequestURI().getQuery())
                  .getBytes(UTF_8);
          exchange.sendResponseHeaders(200, file.length);
          exchange.getResponseBody().write(file);
          exchange.close();
        });
    server.start();
    try {
      assertThat(with(key.runs(), readerOf(server, 4))).contains("stale or began as a copy");
      assertThat(with(key.runs(), readerOf(server, 5))).contains("of-the-stack");
      assertThat(overTemporal(readerOf(server, 5))).contains("is a folder stack");

      key.stacks().delete(WEB.stack(), /* force= */ true);
      assertThat(with(key.runs(), readerOf(server, 5))).contains("has since been deleted");
      assertThat(with(key.runs(), readerOf(server, 6))).contains("of-the-file");
    } finally {
      server.stop(0);
    }
  }

  private void startWorker(ReaderRules.Rule... rules) throws IOException {
    WorkerEnvironment ruled =
        environment(
            "disk-a",
            stack -> Approval.NEVER,
            stack -> false,
            TtlRules.NONE,
            new ReaderRules(List.of(rules)));
    catalog = ruled.sources().catalog();
    for (var entry : Map.of("network", NETWORK, "reader", READER, "login", LOGIN).entrySet()) {
      Path entryFolder = Files.createDirectories(catalog.resolve(entry.getKey()));
      Files.writeString(entryFolder.resolve("main.tf"), entry.getValue());
    }
    var service = temporal.getWorkflowServiceStubs();
    worker = TemporalWorker.start(service, NAMESPACE, store, ruled, "a");
    client = new SutlerClient(service, NAMESPACE);
    key =
        DirectServices.open(
            store, catalog, "root", () -> new DirectServices.Connection(service, NAMESPACE));
    State pushed =
        new State(List.of(), Map.of("subnet", new OutputValue(Value.of("of-the-stack"), false)));
    key.states().push(WEB, new StateFile("moved", 5, pushed), false);
  }

  private RunService token(String stacks) {
    String name = "ci-" + UUID.randomUUID();
    return new DirectServiceProvider(store, client, catalog)
        .forToken(key.tokens().create(name, Set.of(Role.RUN), List.of(stacks), null).secret())
        .runs();
  }

  private String overTemporal(RunRequest request) {
    return told(id -> client.start(APPLY, id, request));
  }

  private String with(RunService runs, RunRequest request) {
    return told(id -> runs.start(APPLY, id, request));
  }

  /** Starts a run under a new id, and gives its end, its diagnostics and its log. */
  private String told(Consumer<String> start) {
    String id = UUID.randomUUID().toString();
    start.accept(id);
    eventually().until(() -> key.runs().find(id).filter(run -> run.end() != null).isPresent());
    return "%s %s %s".formatted(run(id).end(), key.runs().diagnostics(id), key.runs().log(id, 0));
  }

  private static RunRequest readerOf(String reader, String stack) {
    return order(reader, "reader")
        .variables(Map.of("backend", "sutler", "config", Map.of("stack", stack)))
        .build();
  }

  private static RunRequest readerOf(HttpServer server, int serial) {
    String address = "http://127.0.0.1:%d/?%d".formatted(server.getAddress().getPort(), serial);
    return order("app", "reader")
        .variables(Map.of("backend", "http", "config", Map.of("address", address)))
        .build();
  }

  private static RunRequest.Builder order(String stack, String entry) {
    return RunRequest.forStack(stack).source(new Source.Catalog(entry)).approval(Approval.NEVER);
  }
}
