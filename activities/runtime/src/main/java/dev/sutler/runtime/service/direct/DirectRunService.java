package dev.sutler.runtime.service.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.client.SutlerClient;
import dev.sutler.runtime.access.PermitCheck;
import dev.sutler.runtime.access.Permits;
import dev.sutler.runtime.document.FailedRun;
import dev.sutler.runtime.document.LogLine;
import dev.sutler.runtime.document.RunDiagnostic;
import dev.sutler.runtime.document.RunDiagnostics;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.document.SavedPlan;
import dev.sutler.runtime.document.Upload;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.Page;
import dev.sutler.runtime.service.RunService;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.FailedRuns;
import dev.sutler.schemas.Command;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.Source;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.sql.Sealer;
import dev.sutler.workflows.api.RunEnd;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads runs from the store, and starts and steers them through Temporal. What the owner asks for
 * gets its permit here; what others ask for needs one if it is for a folder stack.
 */
record DirectRunService(ServiceStore store, Supplier<SutlerClient> temporal, Caller caller)
    implements RunService {
  private static final int LOG_PAGE = 200;
  private static final byte[] PLAN_FILE_MAGIC = SavedPlan.FILE_MAGIC.getBytes(UTF_8);

  @Override
  public void upload(String runId, Upload upload) {
    ownersStore().update(tables -> tables.documents().put(runId, Documents.UPLOAD, upload));
  }

  @Override
  public void uploadFiles(String runId, int number, byte[] chunk) {
    ownersStore().update(tables -> tables.documents().putChunk(runId, number, chunk));
  }

  @Override
  public void withdraw(String runId) {
    ownersStore()
        .update(
            tables -> {
              if (tables.runs().find(runId).isEmpty()) {
                tables.documents().remove(runId, Documents.UPLOAD);
                tables.documents().removeChunks(runId);
                tables.documents().removePermits(runId);
              }
            });
  }

  /** The permit is checked as the run is queued, where requests through Temporal arrive too. */
  @Override
  public void start(RunKind kind, String runId, RunRequest request) {
    // Temporal would take a repeat too, but would list it as one more workflow.
    if (find(runId)
        .filter(run -> run.kind() == kind && run.request().equals(request))
        .isPresent()) {
      return;
    }
    if (isOwner()) {
      ServiceFailures.run(() -> permits().allowRun(runId, kind, request));
    }
    ServiceFailures.callTemporal(() -> temporal.get().start(kind, runId, request));
  }

  @Override
  public void approve(String runId, Decision decision) {
    authorize(Command.Verb.APPROVE, runId, decision);
    ServiceFailures.callTemporal(() -> temporal.get().run(runId).approve(decision));
  }

  @Override
  public void reject(String runId, Decision decision) {
    authorize(Command.Verb.REJECT, runId, decision);
    ServiceFailures.callTemporal(() -> temporal.get().run(runId).reject(decision));
  }

  /** The workflow asks for no permit, so the owner can cancel while the store is away or full. */
  @Override
  public void cancel(String runId) {
    if (!isOwner()) {
      authorize(Command.Verb.CANCEL, runId, new Decision(null, null, null));
    }
    ServiceFailures.callTemporal(() -> temporal.get().run(runId).cancel());
  }

  @Override
  public void steer(Command.Steer command) {
    new SteerCommands(store, temporal).carryOut(command);
  }

  @Override
  public void allowRun(RunKind kind, String runId, RunRequest request) {
    if (request.source() instanceof Source.Upload) {
      throw ServiceException.refused(
          "\"source.upload\" is for the command line's own runs. Leave it out.");
    }
    ServiceFailures.run(() -> permits().allowRun(runId, kind, request));
  }

  @Override
  public void allow(Command.Verb verb, String runId, Decision decision) {
    RunRecord run = openRun(runId);
    if (verb != Command.Verb.CANCEL) {
      ServiceFailures.run(() -> run.requireWaiting(decision.planDigest()));
    }
    ServiceFailures.run(() -> permits().allow(runId, verb, decision));
  }

  @Override
  public Optional<RunRecord> find(String runId) {
    return store.read(tables -> tables.runs().find(runId));
  }

  @Override
  public List<RunDiagnostic> diagnostics(String runId) {
    // The end is read first, as the diagnostics are committed with it.
    String error = find(runId).map(RunRecord::end).map(RunEnd::error).orElse(null);
    if (error == null) {
      return List.of();
    }
    return store
        .read(tables -> tables.documents().find(runId, Documents.DIAGNOSTICS))
        .map(RunDiagnostics::list)
        .orElseGet(() -> List.of(RunDiagnostic.ofMessage(RunDiagnostics.RUN_FAILED, error)));
  }

  @Override
  public List<RunRecord> list(WorkspaceId workspace, int most) {
    return store.read(tables -> tables.runs().of(workspace, most));
  }

  @Override
  public Optional<RunRecord> current(WorkspaceId workspace) {
    return store.read(
        tables -> tables.runs().headOfQueue(workspace).or(() -> tables.runs().latest(workspace)));
  }

  @Override
  public List<FailedRun> toRepair(WorkspaceId workspace) {
    return ownersStore().read(tables -> new FailedRuns(tables, workspace).all());
  }

  @Override
  public List<LogLine> log(String runId, long position) {
    return ownersStore().read(tables -> tables.logs().after(runId, position, LOG_PAGE));
  }

  @Override
  public List<LogLine> progress(String runId, long position) {
    return ownersStore().read(tables -> tables.logs().progressAfter(runId, position, LOG_PAGE));
  }

  @Override
  public boolean isPruned(String runId) {
    return store.read(tables -> tables.logs().isPruned(runId));
  }

  @Override
  public Optional<SavedPlan> plan(String runId) {
    return ownersStore().read(tables -> tables.documents().find(runId, Documents.PLAN));
  }

  @Override
  public long planSize(String runId) {
    return store.read(tables -> tables.documents().size(runId, Documents.PLAN));
  }

  @Override
  public byte[] planFile(String runId) {
    SavedPlan plan =
        plan(runId)
            .orElseThrow(
                () -> ServiceException.refused("The run %s has no plan.".formatted(runId)));
    byte[] sealed = ServiceFailures.translate(() -> sealer().seal(plan));
    return ByteBuffer.allocate(PLAN_FILE_MAGIC.length + sealed.length)
        .put(PLAN_FILE_MAGIC)
        .put(sealed)
        .array();
  }

  @Override
  public SavedPlan openPlanFile(String name, byte[] content) {
    int magic = PLAN_FILE_MAGIC.length;
    if (content.length < magic || !Arrays.equals(content, 0, magic, PLAN_FILE_MAGIC, 0, magic)) {
      throw ServiceException.refused(
          name + " is not a plan saved by Sutler. Make one with \"sutler plan -out=FILE\".");
    }
    byte[] sealed = Arrays.copyOfRange(content, magic, content.length);
    return ServiceFailures.translate(
        () -> sealer().open("The plan " + name, sealed, SavedPlan.class));
  }

  private void authorize(Command.Verb verb, String runId, Decision decision) {
    if (isOwner()) {
      ServiceFailures.run(() -> permits().allow(runId, verb, decision));
    } else {
      RunRecord run = openRun(runId);
      store.update(tables -> new PermitCheck(tables).beforeSteering(run, verb, decision));
    }
  }

  private RunRecord openRun(String runId) {
    return store
        .read(tables -> tables.runs().findOpen(runId))
        .orElseThrow(
            () ->
                ServiceException.refused(
                    "There is no open run %s. `sutler runs` lists a stack's runs."
                        .formatted(runId)));
  }

  /** For what gives consent, or holds secrets. */
  private ServiceStore ownersStore() {
    if (!isOwner()) {
      throw ServiceException.refused("Only somebody who has the store's key may do this.");
    }
    return store;
  }

  private Permits permits() {
    return new Permits(ownersStore().store());
  }

  private Sealer sealer() {
    return ownersStore().store().database().sealer();
  }

  @Override
  public Page<RunRecord> page(
      String stack, @Nullable String workspace, @Nullable String after, int limit) {
    throw new UnsupportedOperationException();
  }

  private boolean isOwner() {
    return caller instanceof Caller.KeyHolder;
  }
}
