package dev.sutler.runtime.run;

import dev.sutler.runtime.access.PermitCheck;
import dev.sutler.runtime.document.BatchApproval;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.transaction.StackTransaction;
import dev.sutler.schemas.Decision;
import dev.sutler.workflows.api.BatchRef;

/** Asks for the approval of a rollout's batch, and records the answer. Both are safe to repeat. */
public record BatchAnswers(RunSession session) {

  public void ask(BatchRef batch) {
    session
        .writer()
        .write(
            transaction -> {
              RunRecord run = transaction.tables().runs().get(batch.runId());
              if (!batch.equals(run.awaitedBatch()) && !isAnswered(transaction, batch)) {
                transaction
                    .tables()
                    .documents()
                    .put(run.id(), Documents.LATEST_APPROVAL, BatchApproval.askedFor(batch));
              }
            });
  }

  public void record(BatchRef batch, boolean approved, Decision given) {
    Decision decision = new Decision(given.actor(), given.reason(), batch.digest());
    session
        .writer()
        .write(
            transaction -> {
              if (isAnswered(transaction, batch)) {
                return;
              }
              RunRecord run = transaction.tables().runs().get(batch.runId());
              run.requireWaiting(batch.digest());
              boolean verified =
                  new PermitCheck(transaction.tables()).beforeRecording(run, approved, decision);
              BatchApproval answer = new BatchApproval(batch, decision, approved, verified);
              Documents documents = transaction.tables().documents();
              documents.put(run.id(), Documents.answerTo(batch), answer);
              documents.put(run.id(), Documents.LATEST_APPROVAL, answer);
              transaction.progress(null, answer.describe());
            });
  }

  private static boolean isAnswered(StackTransaction transaction, BatchRef batch) {
    return transaction
        .tables()
        .documents()
        .find(batch.runId(), Documents.answerTo(batch))
        .isPresent();
  }
}
