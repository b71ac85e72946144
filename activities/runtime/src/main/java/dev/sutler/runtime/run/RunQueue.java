package dev.sutler.runtime.run;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.masking.Masker;
import dev.sutler.runtime.access.PermitCheck;
import dev.sutler.runtime.access.SeparateApprover;
import dev.sutler.runtime.document.RunAdmission;
import dev.sutler.runtime.document.RunPermit;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.document.UnattendedOrigin;
import dev.sutler.runtime.document.UnattendedRequest;
import dev.sutler.runtime.expiry.RunExpiry;
import dev.sutler.runtime.session.TaskQueues;
import dev.sutler.runtime.session.WorkerEnvironment;
import dev.sutler.runtime.state.UnassignedState;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.Store;
import dev.sutler.runtime.table.Tables;
import dev.sutler.runtime.transaction.ChangeAuthor;
import dev.sutler.runtime.transaction.StackTransaction;
import dev.sutler.runtime.unattended.UnattendedRun;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.Source;
import dev.sutler.workflows.api.QueuePosition;
import dev.sutler.workflows.api.Submission;
import java.util.Optional;

/** Lets the runs of a workspace go one at a time, in the order in which they came. */
public record RunQueue(Store store, WorkerEnvironment worker, TaskQueues taskQueues) {

  /**
   * The run that has had this id before, if another workflow made it.
   *
   * @throws NonRetryableException if it was for a different request
   */
  public Optional<RunRecord> predecessor(Submission submission) {
    Optional<RunRecord> earlier = store.lookUp(tables -> tables.runs().find(submission.runId()));
    earlier.ifPresent(run -> refuseIfDifferent(run, submission));
    return earlier.filter(run -> !run.executionId().equals(submission.executionId()));
  }

  /** Gives the run its place, unless it has one, and then its turn if that has come. */
  public QueuePosition enqueue(Submission submission) {
    UnassignedState.refuseToBypass(store, submission.request().workspaceId());
    return store.write(
        submission.request().workspaceId(),
        tables -> {
          if (tables.runs().find(submission.runId()).isEmpty()) {
            admit(submission, tables);
            tables.runs().add(submission, tables.leases().now());
          }
          return turnOf(submission.runId(), tables);
        });
  }

  public QueuePosition takeTurn(String runId) {
    RunRecord run = store.read(tables -> tables.runs().get(runId));
    return store.write(run.workspaceId(), tables -> turnOf(runId, tables));
  }

  /**
   * Holds the run to a separate approver from now on, if this worker wants one for its stack.
   *
   * @throws NonRetryableException if nobody could then approve it
   */
  public void imposeSeparateApprover(String runId) {
    RunRecord run = store.read(tables -> tables.runs().get(runId));
    if (!run.separateApprover() && worker.separateApprover().test(run.workspaceId().stack())) {
      store.write(
          tables -> {
            SeparateApprover rule = new SeparateApprover(tables);
            rule.requireKnownRequester(run);
            rule.impose(run);
            return run;
          });
    }
  }

  private QueuePosition turnOf(String runId, Tables tables) {
    RunRecord run = tables.runs().get(runId);
    if (run.end() != null) {
      return new QueuePosition.Over(run.end());
    }
    if (run.taskQueue() != null) {
      return new QueuePosition.Granted(run.taskQueue());
    }
    if (tables.documents().find(runId, Documents.LEFT_QUEUE).isPresent()) {
      throw new NonRetryableException("The run was withdrawn while it waited for the lock.");
    }
    Optional<UnattendedRun> unattended = UnattendedRun.of(tables, run);
    unattended.ifPresent(UnattendedRun::requireWanted);
    StackTransaction transaction =
        new StackTransaction(tables, ChangeAuthor.of(run, worker.links().to(run)), new Masker());
    if (!run.kind().isReadOnly()) {
      Optional<String> ahead = tables.runs().ahead(run).map(RunRecord::id);
      if (ahead.isPresent()) {
        transaction.progress(
            null, "Waiting for the run " + ahead.get() + ", which is ahead of this one.");
        return new QueuePosition.Behind(ahead.get());
      }
      tables.workspaces().assignIfEmpty(run.workspaceId());
      transaction.announce(
          EventType.RUN_STARTED,
          null,
          new Detail.RunStarted(run.kind(), transaction.author().url(), null));
    }
    unattended.ifPresent(it -> it.takeTurn(transaction));
    String taskQueue = taskQueues.forNewRuns();
    tables.runs().start(runId, taskQueue, tables.leases().now());
    return new QueuePosition.Granted(taskQueue);
  }

  private void admit(Submission submission, Tables tables) {
    Optional<RunPermit> permit = new PermitCheck(tables).beforeQueueing(submission);
    Optional<String> conflict = submission.request().conflictWith(submission.kind());
    if (conflict.isPresent()) {
      throw new NonRetryableException(conflict.get());
    }
    new RunExpiry(tables, submission.request().workspaceId()).beforeQueueing(submission.request());
    Source source = submission.request().source();
    if (source instanceof Source.Upload upload) {
      String runId = submission.runId();
      if (!upload.upload().equals(runId)
          || tables.documents().find(runId, Documents.UPLOAD).isEmpty()) {
        throw new NonRetryableException(
            "\"source.upload\" is for the command line, which must use the same store as the workers: theirs has no upload for this run.");
      }
    } else if (source != null) {
      worker.sources().admit(source);
    }
    UnattendedOrigin origin =
        tables
            .documents()
            .find(submission.runId(), Documents.UNATTENDED)
            .filter(prepared -> prepared.isFor(submission.kind(), submission.request()))
            .map(UnattendedRequest::origin)
            .orElse(null);
    if (permit.isPresent() || origin != null) {
      var admission =
          new RunAdmission(
              permit.isPresent(), permit.map(RunPermit::token).orElse(null), false, origin);
      tables.documents().put(submission.runId(), Documents.ADMISSION, admission);
    }
  }

  private static void refuseIfDifferent(RunRecord run, Submission submission) {
    if (!run.isFor(submission.kind(), submission.request())) {
      throw new NonRetryableException(
          "The id %s has been used for a different request (%s of the stack %s). Choose a new id."
              .formatted(run.id(), run.kind(), run.workspaceId()));
    }
  }
}
