package dev.sutler.runtime;

import static org.awaitility.Awaitility.await;

import dev.sutler.runtime.document.LogEntry;
import dev.sutler.runtime.document.LogLine;
import dev.sutler.runtime.document.ReaderRules;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.document.TtlRules;
import dev.sutler.runtime.run.RunPlanner;
import dev.sutler.runtime.run.RunQueue;
import dev.sutler.runtime.session.ComputingRuns;
import dev.sutler.runtime.session.ProviderSupply;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.session.Sessions;
import dev.sutler.runtime.session.TaskQueues;
import dev.sutler.runtime.session.WorkerEnvironment;
import dev.sutler.runtime.source.SecretsFolder;
import dev.sutler.runtime.source.SourcePolicy;
import dev.sutler.runtime.table.Store;
import dev.sutler.runtime.transaction.HistoryLinks;
import dev.sutler.schemas.Approval;
import dev.sutler.schemas.EventCodec;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.Source;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.Database;
import dev.sutler.terraform.sandbox.Sandboxes;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.workflows.api.AttemptRef;
import dev.sutler.workflows.api.OperationRef;
import dev.sutler.workflows.api.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A SQLite store, and workers on it whose local commands are real. The stack is called web. */
@Timeout(120)
public abstract class RuntimeFixture {
  protected static final String RUN = "run-1";
  protected static final WorkspaceId WEB = WorkspaceId.defaultOf("web");

  @TempDir protected Path folder;
  protected Store store;
  protected volatile Approval minimumApproval = Approval.NEVER;
  private final List<Sessions> workers = new ArrayList<>();

  @BeforeEach
  void openStore() {
    store = new Store(Database.openSqlite(folder.resolve("store.db"), folder.resolve("key")));
  }

  @AfterEach
  void closeWorkersAndStore() {
    workers.forEach(Sessions::close);
    store.close();
  }

  /** Workers with the same disk are one worker, before and after a restart. */
  protected WorkerEnvironment environment(String disk) {
    return environment(
        disk, stack -> minimumApproval, stack -> false, TtlRules.NONE, ReaderRules.NONE);
  }

  /** With an operator's rules for stacks. */
  protected WorkerEnvironment environment(
      String disk,
      Function<String, Approval> approval,
      Predicate<String> separateApprover,
      TtlRules ttlRules,
      ReaderRules readerRules) {
    Path home = folder.resolve(disk);
    return new WorkerEnvironment(
        new SourcePolicy(home.resolve("catalog"), List.of(), true),
        new SecretsFolder(home.resolve("secrets")),
        home.resolve("work"),
        home.resolve("attempts"),
        disk,
        new ProviderSupply(sandboxes(), home.resolve("cache"), Map.of(), Map.of()),
        Map.of("PATH", System.getenv("PATH"), "OUT", folder.toString()),
        approval,
        separateApprover,
        new HistoryLinks(null, "default"),
        new ComputingRuns(home),
        ttlRules,
        readerRules,
        "http://127.0.0.1:1");
  }

  protected Sandboxes sandboxes() {
    return new Sandboxes(folder.resolve("sandboxes"));
  }

  protected Sessions worker(String disk) {
    return worker(disk, TaskQueues.ALONE);
  }

  protected Sessions worker(String disk, TaskQueues taskQueues) {
    Sessions sessions = new Sessions(store, environment(disk), taskQueues);
    workers.add(sessions);
    return sessions;
  }

  protected RunQueue queue() {
    return new RunQueue(store, environment("disk-a"), TaskQueues.ALONE);
  }

  /** Takes the run {@link #RUN} of this configuration up to its first change. */
  protected RunSession planned(Sessions worker, String configuration) {
    queue().enqueue(submission(RUN, RunKind.APPLY, configuration));
    RunSession session = worker.of(RUN);
    new RunPlanner(session).plan();
    return session;
  }

  protected static Submission submission(String runId, RunKind kind, String configuration) {
    return new Submission(runId, "execution-of-" + runId, kind, request(configuration));
  }

  protected static RunRequest request(String configuration) {
    return RunRequest.forStack(WEB.stack())
        .source(new Source.Inline(Map.of("main.tf", configuration)))
        .approval(Approval.NEVER)
        .build();
  }

  /** One instance with one step, which adds a line to the file {@link #starts} first. */
  protected static String oneStep(String command, String arguments) {
    return """
        resource "terraform_data" "a" {
          provisioner "local-exec" {
            command = "echo started >> \\"$OUT/starts\\"; %s"
            %s
          }
        }
        """
        .formatted(command, arguments);
  }

  /** A step that runs until {@link #letStepEnd}, or until the test's folder is gone. */
  protected static String blockingStep() {
    return oneStep(
        "echo before; cd \\\"$OUT\\\"; while [ -e starts ] && [ ! -e end ]; do sleep 0.05; done; echo after",
        "");
  }

  protected void letStepEnd() throws IOException {
    Files.createFile(folder.resolve("end"));
  }

  /** How often a step's command has begun. */
  protected int starts() throws IOException {
    Path file = folder.resolve("starts");
    return Files.exists(file) ? Files.readAllLines(file).size() : 0;
  }

  protected static AttemptRef attempt(int number) {
    return new AttemptRef(new OperationRef(RUN, 0, "terraform_data.a"), 1, number);
  }

  protected RunRecord run(String id) {
    return store.read(tables -> tables.runs().get(id));
  }

  protected List<InstanceStatus> statuses() {
    return store.read(tables -> tables.states().state(WEB)).instances().stream()
        .map(Instance::status)
        .toList();
  }

  protected List<EventType> events() {
    return store.read(tables -> tables.outbox().pending(100)).stream()
        .map(pending -> EventCodec.decode(pending.event().array()).orElseThrow().type())
        .toList();
  }

  /** The lines that the steps of {@link #RUN} have printed. */
  protected List<String> output() {
    return store.read(tables -> tables.logs().after(RUN, 0, 100)).stream()
        .map(LogLine::entry)
        .filter(entry -> entry.kind() == LogEntry.Kind.OUTPUT)
        .flatMap(entry -> entry.text().lines())
        .toList();
  }

  protected static ConditionFactory eventually() {
    return await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(20));
  }
}
