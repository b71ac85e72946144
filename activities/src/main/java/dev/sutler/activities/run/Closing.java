package dev.sutler.activities.run;

import dev.sutler.activities.apply.Outputs;
import dev.sutler.activities.journal.Entry;
import dev.sutler.activities.journal.Journal;
import dev.sutler.activities.journal.NotNow;
import dev.sutler.activities.session.RunSession;
import dev.sutler.activities.state.Output;
import dev.sutler.activities.store.Documents;
import dev.sutler.activities.store.LogEntry;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.SavedPlan;
import dev.sutler.activities.store.StoreException;
import dev.sutler.activities.store.Tables;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.Source;
import dev.sutler.workflows.api.RunEnd;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends a run, however it came to its end: stops what still runs, makes the state true, announces
 * the end and releases the lock. Safe to do again after a crash at any point.
 */
public final class Closing {

  private static final Logger LOG = LoggerFactory.getLogger(Closing.class);

  /** How long the last output of killed steps is waited for. */
  private static final Duration LAST_WORDS = Duration.ofSeconds(1);

  private static final Duration PROVIDERS_TO_ANSWER = Duration.ofSeconds(15);

  private final RunSession session;
  private final Journal journal;
  private final String runId;

  public Closing(RunSession session) {
    this.session = session;
    this.journal = session.journal();
    this.runId = session.run().id();
  }

  /** Closes the run with this status, or as failed if its outputs turn out to be wrong. */
  public RunEnd close(RunStatus status, @Nullable String error) throws InterruptedException {
    session.stop();
    if (!status.completed()) {
      session.workplace().providers().stop();
    }
    Unfinished unfinished = new Unfinished(session, status);
    unfinished.stopAttempts();
    session.jobs().awaitOthers(LAST_WORDS);
    session.jobs().interrupt();
    session.jobs().awaitOthers(PROVIDERS_TO_ANSWER);
    unfinished.leaveHosts();
    Optional<Outputs> outputs = outputs();
    session.workplace().saveFiles();
    Optional<SavedPlan> toKeep = withoutEphemerals(session.plan());
    RunEnd end =
        journal.writeAndGet(
            entry -> {
              unfinished.settle(entry);
              outputs.ifPresent(
                  values ->
                      entry.tables().stacks().saveOutputs(session.run().stack(), values.values()));
              List<String> errors = new ArrayList<>(error == null ? List.of() : List.of(error));
              if (status == RunStatus.SUCCEEDED) {
                outputs.ifPresent(values -> errors.addAll(values.errors()));
                outputs.ifPresent(
                    values ->
                        values
                            .warnings()
                            .forEach(text -> entry.log(LogEntry.Kind.WARNING, null, text)));
              }
              return end(
                  entry,
                  status.completed() && !errors.isEmpty() ? RunStatus.FAILED : status,
                  errors,
                  toKeep);
            });
    try {
      session.workplace().clear();
    } catch (IOException e) {
      LOG.warn("The run's folder could not be removed: {}", e.toString());
    }
    return end;
  }

  /** The plan as it is to be kept, if that differs from how it is stored. */
  static Optional<SavedPlan> withoutEphemerals(Optional<SavedPlan> stored) {
    return stored
        .filter(plan -> plan.basis().mayHoldEphemerals())
        .map(plan -> plan.with(plan.basis().withoutEphemerals()));
  }

  /** Empty if the changes never began. Whatever keeps them from loading must not keep the lock. */
  private Optional<Outputs> outputs() {
    if (journal.read(tables -> tables.runs().find(runId)).orElseThrow().phase() != Phase.APPLYING) {
      return Optional.empty();
    }
    try {
      return Optional.of(session.changes().applier().outputs());
    } catch (StoreException.Unavailable | NotNow e) {
      throw e;
    } catch (RuntimeException e) {
      LOG.warn("The outputs could not be evaluated: {}", journal.masker().safe(e.toString()));
      Map<String, Output> earlier =
          journal.read(tables -> tables.stacks().state(session.run().stack())).outputs();
      return Optional.of(
          new Outputs(
              earlier,
              List.of("The outputs could not be evaluated: " + e.getMessage()),
              List.of()));
    }
  }

  private RunEnd end(
      Entry entry, RunStatus status, List<String> errors, Optional<SavedPlan> toKeep) {
    Tables tables = entry.tables();
    RunRecord run = tables.runs().find(runId).orElseThrow();
    RunEnd end = RunEnds.of(tables, run, status, errors, journal.masker());
    commit(entry, run, end, toKeep);
    return end;
  }

  /** Records and announces the end, and drops what only an open run needs. */
  static void commit(Entry entry, RunRecord run, RunEnd end, Optional<SavedPlan> toKeep) {
    Tables tables = entry.tables();
    String runId = run.id();
    RunStatus status = end.result().status();
    tables.runs().end(runId, end, Instant.now());
    tables.documents().remove(runId, Documents.UPLOAD);
    toKeep.ifPresent(plan -> tables.documents().put(runId, Documents.PLAN, plan));
    if (tables
        .stacks()
        .lastApplied(run.stack())
        .filter(basis -> basis.source().equals(new Source.Upload(runId)))
        .isEmpty()) {
      // Only the folder of the stack's last apply is of any use to later runs.
      tables.documents().removeChunks(runId);
    }
    if (run.kind() != RunKind.PLAN && run.startedAt() != null) {
      RunResult result = end.result();
      entry.announce(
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
              entry.author().url()));
    }
  }
}
