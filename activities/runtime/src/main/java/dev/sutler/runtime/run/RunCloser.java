package dev.sutler.runtime.run;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.failure.RetryableException;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.runtime.document.LogEntry;
import dev.sutler.runtime.document.OperationRecord;
import dev.sutler.runtime.document.RunDiagnostic;
import dev.sutler.runtime.document.RunDiagnostics;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.document.SavedPlan;
import dev.sutler.runtime.expiry.RunExpiry;
import dev.sutler.runtime.follow.RunReads;
import dev.sutler.runtime.rollout.RolloutRecords;
import dev.sutler.runtime.rollout.UnfinishedRollouts;
import dev.sutler.runtime.session.RolloutIndex;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.FailedRuns;
import dev.sutler.runtime.table.Tables;
import dev.sutler.runtime.transaction.FencedRunWriter;
import dev.sutler.runtime.transaction.StackTransaction;
import dev.sutler.schemas.Command;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.DriftReport;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.FailureReport;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import dev.sutler.store.sql.StoreException;
import dev.sutler.terraform.apply.FinalOutputs;
import dev.sutler.terraform.state.OutputValue;
import dev.sutler.terraform.state.State;
import dev.sutler.workflows.api.RunEnd;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends a run, however it came to its end: stops what still runs, makes the state true, announces
 * the end and releases the lock. Safe to do again after a crash at any point.
 */
public final class RunCloser {

  private static final Logger LOG = LoggerFactory.getLogger(RunCloser.class);

  /** How long the last output of killed steps is waited for. */
  private static final Duration LAST_OUTPUT_WAIT = Duration.ofSeconds(1);

  private static final Duration PROVIDER_WAIT = Duration.ofSeconds(15);

  /** How long the outputs wait for what they are evaluated with. They then stay as they were. */
  private static final Duration OUTAGE_WAIT = Duration.ofMinutes(10);

  private final RunSession session;
  private final FencedRunWriter writer;
  private final String runId;

  public RunCloser(RunSession session) {
    this.session = session;
    this.writer = session.writer();
    this.runId = session.run().id();
  }

  /** Closes the run with this status, or as failed if its outputs turn out to be wrong. */
  public RunEnd close(RunStatus status, @Nullable String error) throws InterruptedException {
    session.stop();
    if (!status.completed()) {
      session.runEnvironment().providers().stop();
    }
    UnfinishedAttempts unfinished = new UnfinishedAttempts(session, status);
    unfinished.stop();
    session.jobs().awaitOthers(LAST_OUTPUT_WAIT);
    session.jobs().interrupt();
    session.jobs().awaitOthers(PROVIDER_WAIT);
    unfinished.leaveHosts();
    Optional<String> memoryFailure = session.memoryFailure();
    if (memoryFailure.isPresent()) {
      return closeWithoutLoading(unfinished, memoryFailure.get());
    }
    session.runEnvironment().outages().waitAtMost(status.completed() ? OUTAGE_WAIT : Duration.ZERO);
    Optional<FinalOutputs> outputs = outputs();
    session.runEnvironment().saveFiles();
    Optional<SavedPlan> toKeep = withoutEphemerals(session.plan());
    boolean coversAll =
        session
            .plan()
            .map(saved -> saved.plan().options())
            .filter(options -> options.targets().isEmpty() && options.remainder() == null)
            .isPresent();
    Optional<RolloutIndex> rollouts =
        session
            .plan()
            .filter(saved -> !saved.plan().rollouts().isEmpty())
            .map(any -> session.rollouts());
    RunEnd end =
        writer.writeAndGet(
            transaction -> {
              unfinished.operations().settle(transaction);
              Optional<String> account =
                  rollouts.flatMap(index -> UnfinishedRollouts.settle(transaction, index));
              Tables tables = transaction.tables();
              List<String> errors = new ArrayList<>(error == null ? List.of() : List.of(error));
              if (status.completed()) {
                // A rejected run has no error that could say it.
                account.ifPresent(text -> transaction.progress(null, text));
              } else {
                account.ifPresent(errors::add);
              }
              outputs.ifPresent(
                  values -> saveOutputs(transaction, values, status, coversAll, errors));
              RunStatus actual =
                  status.completed() && !errors.isEmpty() ? RunStatus.FAILED : status;
              RunRecord run = tables.runs().get(runId);
              RunEnd summary = RunSummaries.of(tables, run, actual, errors, writer.masker());
              if (!actual.completed()) {
                List<Diagnostic> ofOutputs =
                    outputs
                        .filter(any -> status == RunStatus.SUCCEEDED)
                        .map(FinalOutputs::diagnostics)
                        .orElse(List.of());
                saveDiagnostics(tables, actual, error, account, ofOutputs);
              }
              if (run.kind() == RunKind.DESTROY && actual == RunStatus.SUCCEEDED && coversAll) {
                new RunExpiry(tables, run.workspaceId()).destroyed();
                new RunReads(transaction, run).destroyed();
              }
              commit(transaction, run, summary, toKeep);
              return summary;
            });
    session.runEnvironment().clear();
    return end;
  }

  private void saveOutputs(
      StackTransaction transaction,
      FinalOutputs outputs,
      RunStatus status,
      boolean coversAll,
      List<String> errors) {
    transaction.saveOutputs(outputs.values());
    transaction
        .tables()
        .states()
        .noteOutputMasks(
            session.run().workspaceId(),
            writer.masker(),
            coversAll && status == RunStatus.SUCCEEDED && outputs.errors().isEmpty());
    if (status == RunStatus.SUCCEEDED) {
      errors.addAll(outputs.errors());
      outputs.warnings().forEach(text -> transaction.log(LogEntry.Kind.WARNING, null, text));
    }
  }

  /**
   * What the run's error says, in the same order. The summary has taught the masker the state's
   * secrets.
   */
  private void saveDiagnostics(
      Tables tables,
      RunStatus status,
      @Nullable String error,
      Optional<String> ofRollouts,
      List<Diagnostic> ofOutputs) {
    List<RunDiagnostic> all = new ArrayList<>();
    if (status != RunStatus.FAILED) {
      all.add(RunDiagnostic.ofMessage("run-stopped", "The run was " + status + "."));
    }
    if (error != null) {
      all.addAll(
          orMessage(
              tables.documents().find(runId, Documents.ACTIVITY_DIAGNOSTICS).orElse(null),
              RunDiagnostics.RUN_FAILED,
              error));
    }
    ofRollouts.ifPresent(text -> all.add(RunDiagnostic.ofMessage("rollout-unfinished", text)));
    all.addAll(RunDiagnostics.of(ofOutputs, null, writer.masker()).list());
    for (OperationRecord operation : tables.operations().of(runId)) {
      if (operation.error() != null) {
        all.addAll(orMessage(operation.diagnostics(), "operation-failed", operation.error()));
      }
    }
    if (!all.isEmpty()) {
      tables
          .documents()
          .put(runId, Documents.DIAGNOSTICS, RunDiagnostics.of(all.stream(), writer.masker()));
    }
  }

  private static List<RunDiagnostic> orMessage(
      @Nullable RunDiagnostics kept, String code, String message) {
    return kept == null ? List.of(RunDiagnostic.ofMessage(code, message)) : kept.list();
  }

  /** Reads neither the whole state nor the plan, as either may be what the worker cannot hold. */
  private RunEnd closeWithoutLoading(UnfinishedAttempts unfinished, String cause) {
    RunEnd end =
        writer.writeAndGet(
            transaction -> {
              unfinished.operations().settle(transaction);
              RunRecord run = transaction.tables().runs().get(runId);
              RunEnd failed = RunSummaries.withoutState(transaction.tables(), run, cause);
              transaction.tables().documents().remove(runId, Documents.PLAN, Documents.READS);
              commit(transaction, run, failed, Optional.empty());
              return failed;
            });
    session.runEnvironment().clear();
    return end;
  }

  /** The plan as it is to be kept, if that differs from how it is stored. */
  public static Optional<SavedPlan> withoutEphemerals(Optional<SavedPlan> stored) {
    return stored
        .filter(plan -> plan.basis().mayHoldEphemerals())
        .map(plan -> plan.with(plan.basis().withoutEphemerals()));
  }

  /** Empty if the changes never began. Whatever keeps them from loading must not keep the lock. */
  private Optional<FinalOutputs> outputs() {
    Phase phase = writer.phase();
    if (phase == Phase.AWAITING_APPROVAL) {
      hideVariables();
    }
    if (phase != Phase.APPLYING) {
      return Optional.empty();
    }
    try {
      Set<Integer> succeeded = writer.lookUp(tables -> tables.operations().succeeded(runId));
      return Optional.of(session.apply().applier().outputs(succeeded::contains));
    } catch (StoreException.Unavailable | RetryableException e) {
      throw e;
    } catch (RuntimeException e) {
      hideVariables();
      LOG.warn("The outputs could not be evaluated: {}", writer.masker().safe(e.toString()));
      Map<String, OutputValue> earlier = writer.state().outputs();
      String message = "The outputs could not be evaluated: " + e.getMessage();
      return Optional.of(
          new FinalOutputs(
              earlier,
              List.of(message),
              e instanceof DiagnosticsException mistakes
                  ? mistakes.diagnostics()
                  : List.of(Diagnostic.error(RunDiagnostics.RUN_FAILED, message, "", null)),
              List.of()));
    }
  }

  /** For a session that has not evaluated the run, and so does not know its secrets. */
  private void hideVariables() {
    try {
      session
          .plan()
          .ifPresent(
              saved -> writer.hide(session.runEnvironment().variables(saved.basis()), State.EMPTY));
    } catch (NonRetryableException | DiagnosticsException e) {
      LOG.debug("The run's variables cannot be read again.");
    }
  }

  /** Records and announces the end, and drops what only an open run needs. */
  public static void commit(
      StackTransaction transaction, RunRecord run, RunEnd end, Optional<SavedPlan> toKeep) {
    Tables tables = transaction.tables();
    String runId = run.id();
    RunStatus status = end.result().status();
    if (run.phase() == Phase.APPLYING) {
      new FailedRuns(tables, run.workspaceId()).noteEnd(runId, status == RunStatus.SUCCEEDED);
    }
    new RunExpiry(tables, run.workspaceId()).atEnd(transaction, run, end);
    new RunReads(transaction, run).atEnd(status);
    FailureReport failure = RunFailures.of(transaction, run, status);
    tables.runs().end(runId, end, tables.leases().now());
    new RolloutRecords(tables.documents(), runId).remove();
    // The result's lists may have been cut short.
    Optional<DriftReport.Counts> drift =
        tables.documents().find(runId, Documents.DRIFT_REPORT).map(DriftReport::counts);
    tables
        .documents()
        .remove(
            runId,
            Documents.UPLOAD,
            Documents.ACTIVITY_DIAGNOSTICS,
            Documents.DRIFT_REPORT,
            Revisions.OF_OPEN_RUN);
    toKeep.ifPresent(plan -> tables.documents().put(runId, Documents.PLAN, plan));
    if (!tables.states().usesUploadOf(run.workspaceId(), runId)) {
      tables.documents().removeChunks(runId);
    }
    if (run.startedAt() != null && isAnnounced(run, status)) {
      RunResult result = end.result();
      transaction.announce(
          status.completed() ? EventType.RUN_COMPLETED : EventType.RUN_FAILED,
          null,
          new Detail.RunEnded(
              run.kind(),
              status,
              result.added(),
              result.changed(),
              result.destroyed(),
              result.tainted(),
              result.outputs(),
              end.error(),
              run.decision(),
              transaction.author().url(),
              result.revision(),
              failure,
              result.drift() == null ? null : drift.orElse(null)));
    }
  }

  /**
   * A plan or a check has somebody who waits for its result, unless Kafka commanded it or Sutler
   * started it. Then only an event can tell of it.
   */
  private static boolean isAnnounced(RunRecord run, RunStatus status) {
    return !run.kind().isReadOnly()
        || Command.isCommandId(run.id())
        || (run.startedBy() != null && !status.completed());
  }
}
