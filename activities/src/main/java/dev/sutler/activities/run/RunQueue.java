package dev.sutler.activities.run;

import dev.sutler.activities.journal.Author;
import dev.sutler.activities.journal.Entry;
import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.output.Masker;
import dev.sutler.activities.session.Seats;
import dev.sutler.activities.session.Site;
import dev.sutler.activities.store.Documents;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.Store;
import dev.sutler.activities.store.Tables;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.Source;
import dev.sutler.workflows.api.Submission;
import dev.sutler.workflows.api.Turn;
import java.time.Instant;
import java.util.Optional;

/** Lets the runs of a stack go one at a time, in the order in which they came. */
public final class RunQueue {

  private final Store store;
  private final Site site;
  private final Seats seats;

  public RunQueue(Store store, Site site, Seats seats) {
    this.seats = seats;
    this.store = store;
    this.site = site;
  }

  /**
   * The run that has had this id before, if another workflow made it.
   *
   * @throws Refusal if it was for a different request
   */
  public Optional<RunRecord> predecessor(Submission submission) {
    Optional<RunRecord> earlier = store.read(tables -> tables.runs().find(submission.runId()));
    earlier.ifPresent(run -> refuseIfDifferent(run, submission));
    return earlier.filter(run -> !run.executionId().equals(submission.executionId()));
  }

  /** Gives the run its place, unless it has one, and then its turn if that has come. */
  public Turn enqueue(Submission submission) {
    return store.write(
        submission.request().stack(),
        tables -> {
          if (tables.runs().find(submission.runId()).isEmpty()) {
            admit(submission, tables);
            tables.runs().add(submission, Instant.now());
          }
          return turnOf(submission.runId(), tables);
        });
  }

  /** For a workflow that has outlived its run's record. */
  public static Refusal unknown(String runId) {
    return new Refusal(
        "The store has no run "
            + runId
            + ": it has been restored or replaced since the run began. Start a new run.");
  }

  public Turn takeTurn(String runId) {
    RunRecord run =
        store.read(tables -> tables.runs().find(runId)).orElseThrow(() -> unknown(runId));
    return store.write(run.stack(), tables -> turnOf(runId, tables));
  }

  private Turn turnOf(String runId, Tables tables) {
    RunRecord run = tables.runs().find(runId).orElseThrow();
    if (run.end() != null) {
      return new Turn.Over(run.end());
    }
    if (run.taskQueue() != null) {
      return new Turn.Granted(run.taskQueue());
    }
    if (run.kind() != RunKind.PLAN) {
      Entry entry = new Entry(tables, Author.of(run, site.links().to(run)), new Masker());
      Optional<String> ahead = tables.runs().ahead(run).map(RunRecord::id);
      if (ahead.isPresent()) {
        entry.progress(
            null, "Waiting for the run " + ahead.get() + ", which is ahead of this one.");
        return new Turn.Behind(ahead.get());
      }
      entry.announce(
          EventType.RUN_STARTED, null, new Detail.RunStarted(run.kind(), entry.author().url()));
    }
    String taskQueue = seats.forNewRuns();
    tables.runs().start(runId, taskQueue, Instant.now());
    return new Turn.Granted(taskQueue);
  }

  private void admit(Submission submission, Tables tables) {
    Source source = submission.request().source();
    if (source instanceof Source.Upload upload) {
      String runId = submission.runId();
      if (!upload.upload().equals(runId)
          || tables.documents().find(runId, Documents.UPLOAD).isEmpty()) {
        throw new Refusal(
            "\"source.upload\" is for the command line, which must use the same store as the workers: theirs has no upload for this run.");
      }
    } else if (source != null) {
      site.sources().admit(source);
    }
  }

  private static void refuseIfDifferent(RunRecord run, Submission submission) {
    if (run.kind() != submission.kind() || !run.request().equals(submission.request())) {
      throw new Refusal(
          "The id %s has been used for a different request (%s of the stack %s). Choose a new id."
              .formatted(run.id(), run.kind(), run.stack()));
    }
  }
}
