package dev.sutler.runtime.service.direct;

import dev.sutler.client.RunHandle;
import dev.sutler.client.SutlerClient;
import dev.sutler.runtime.access.PermitCheck;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.ServiceException.Reason;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.Tables;
import dev.sutler.schemas.Command.Verb;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Role;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Approves, rejects and cancels a run. What a token or the key asks for gets its permit here. */
record RunSteering(ServiceStore store, Supplier<SutlerClient> temporal, Caller caller) {
  private static final Decision UNSIGNED = new Decision(null, null, null);

  void answer(Verb verb, String runId, Decision given) {
    caller.require(Role.APPROVE);
    Decision signed =
        caller instanceof Caller.TokenHolder
            ? new Decision(caller.name(), given.reason(), given.planDigest())
            : given;
    Decision decision =
        store.write(
            tables -> {
              RunRecord run = steerable(tables, verb, runId, signed);
              // By the time that it arrives, the run may wait for its next batch.
              Decision named = signed.orNaming(run.awaitedDigest());
              if (!(caller instanceof Caller.Unverified)) {
                new RunAccess(caller).permits(tables).allow(runId, verb, named);
              }
              // A refusal takes the permit back with the transaction.
              requirePermitted(tables, run, verb, named);
              return named;
            });
    Consumer<RunHandle> answer =
        verb == Verb.APPROVE ? run -> run.approve(decision) : run -> run.reject(decision);
    try {
      ServiceFailures.callTemporal(() -> answer.accept(temporal.get().run(runId)));
    } catch (ServiceException e) {
      throw e.reason().isRefusal() ? explained(e, verb, runId, decision) : e;
    }
  }

  /** What waits is written down under the key before it is answered, and binds each repeat. */
  void answerOnce(Verb verb, String runId, Decision given, String key) {
    caller.require(Role.APPROVE);
    Documents.Name<AnswerReceipt> name = AnswerReceipt.under(caller, key);
    AnswerReceipt receipt =
        store.write(
            tables -> {
              new RunAccess(caller).requireSeen(tables, runId);
              Supplier<AnswerReceipt> first =
                  () -> {
                    String awaited = steerable(tables, verb, runId, given).awaitedDigest();
                    return tables
                        .documents()
                        .putIfAbsent(runId, name, new AnswerReceipt(verb, given, awaited, false));
                  };
              return tables.documents().find(runId, name).orElseGet(first);
            });
    if (receipt.verb() != verb || !receipt.given().equals(given)) {
      throw ServiceException.conflict(
          "This idempotency key has been used for another answer to the run %s. Choose a new key."
              .formatted(runId));
    }
    if (!receipt.delivered()) {
      answer(verb, runId, given.orNaming(receipt.planDigest()));
      store.update(tables -> tables.documents().put(runId, name, receipt.asDelivered()));
    }
  }

  /** The workflow asks for no permit, so the key's holder can cancel while the store is away. */
  void cancel(String runId) {
    caller.require(Role.RUN);
    if (caller instanceof Caller.TokenHolder holder) {
      store.update(
          tables -> {
            steerable(tables, Verb.CANCEL, runId, UNSIGNED);
            tables.documents().put(runId, Documents.CANCELLED_BY, holder.name());
          });
      cancel(runId, run -> run.cancel(holder.name()));
      return;
    }
    if (caller instanceof Caller.Unverified) {
      store.update(
          tables ->
              requirePermitted(
                  tables, steerable(tables, Verb.CANCEL, runId, UNSIGNED), Verb.CANCEL, UNSIGNED));
    }
    cancel(runId, RunHandle::cancel);
  }

  private void noteCancel(String runId) {
    try {
      store.update(
          tables ->
              tables
                  .runs()
                  .findOpen(runId)
                  .ifPresent(run -> tables.documents().put(runId, Documents.CANCELLING, true)));
    } catch (ServiceException outage) {
      // Temporal can cancel without the store, and no step begins without it.
    }
  }

  private void cancel(String runId, Consumer<RunHandle> cancel) {
    noteCancel(runId);
    try {
      ServiceFailures.callTemporal(() -> cancel.accept(temporal.get().run(runId)));
    } catch (ServiceException e) {
      throw e.reason().isRefusal() ? explained(e, Verb.CANCEL, runId, UNSIGNED) : e;
    }
  }

  /** It takes the workspace's write lock, under which a run is also given its turn. */
  boolean leaveQueue(String runId) {
    caller.require(Role.ADMIN);
    RunRecord seen =
        store
            .read(tables -> new RunAccess(caller).find(tables, runId))
            .orElseThrow(() -> RunAccess.unknown(runId));
    return store.write(
        seen.workspaceId(),
        tables -> {
          RunRecord run = tables.runs().get(runId);
          boolean queued = run.taskQueue() == null && run.end() == null;
          if (queued) {
            tables.documents().put(runId, Documents.LEFT_QUEUE, true);
          }
          return queued;
        });
  }

  void allow(Verb verb, String runId, Decision decision) {
    caller.require(Role.ADMIN);
    store.update(
        tables -> {
          RunRecord run = steerable(tables, verb, runId, decision);
          new RunAccess(caller).permits(tables).allow(runId, verb, decision);
          requirePermitted(tables, run, verb, decision);
        });
  }

  private RunRecord steerable(Tables tables, Verb verb, String runId, Decision decision) {
    RunRecord run =
        new RunAccess(caller).find(tables, runId).orElseThrow(() -> RunAccess.unknown(runId));
    if (verb != Verb.CANCEL) {
      RunAccess.check(Reason.CONFLICT, () -> run.requireWaiting(decision.planDigest()));
    } else if (run.end() != null) {
      throw ServiceException.conflict(
          "There is no open run %s: it has ended as %s.".formatted(runId, run.status()));
    }
    return run;
  }

  private static void requirePermitted(Tables tables, RunRecord run, Verb verb, Decision decision) {
    RunAccess.check(
        Reason.FORBIDDEN, () -> new PermitCheck(tables).beforeSteering(run, verb, decision));
  }

  /** The workflow refuses with only a text. The store tells whose fault it was. */
  private ServiceException explained(
      ServiceException refusal, Verb verb, String runId, Decision decision) {
    store.read(
        tables -> {
          RunRecord run = steerable(tables, verb, runId, decision);
          if (verb == Verb.APPROVE && run.separateApprover()) {
            requirePermitted(tables, run, verb, decision);
          }
          return run;
        });
    return new ServiceException(Reason.CONFLICT, String.valueOf(refusal.getMessage()), refusal);
  }
}
