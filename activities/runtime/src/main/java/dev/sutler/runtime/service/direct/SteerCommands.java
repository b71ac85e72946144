package dev.sutler.runtime.service.direct;

import static java.util.Objects.requireNonNull;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.client.RunHandle;
import dev.sutler.client.SutlerClient;
import dev.sutler.runtime.access.PermitCheck;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.Tables;
import dev.sutler.schemas.Command;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.schemas.WorkspaceName;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Approves, rejects and cancels, each at most once however often its command is given. */
record SteerCommands(ServiceStore store, Supplier<SutlerClient> temporal) {

  /** Stored under the command's id, which no run has unless that command started it. */
  private static final Documents.Name<CommandReceipt> RECEIPT =
      new Documents.Name<>("receipt", CommandReceipt.class);

  /**
   * The run and what it waits on are written down before it is told, so that a repeat cannot reach
   * a later run or batch.
   */
  void carryOut(Command.Steer command) {
    CommandReceipt receipt =
        store.write(
            tables ->
                tables
                    .documents()
                    .find(command.id(), RECEIPT)
                    .orElseGet(() -> keep(tables, command, chooseRun(tables, command))));
    if (receipt instanceof CommandReceipt.Pending pending) {
      CommandReceipt outcome = deliver(command, pending);
      receipt = store.write(tables -> keep(tables, command, outcome));
    }
    if (receipt instanceof CommandReceipt.Refused refused) {
      throw ServiceException.refused(refused.reason());
    }
  }

  private static CommandReceipt keep(Tables tables, Command command, CommandReceipt receipt) {
    tables.documents().put(command.id(), RECEIPT, receipt);
    return receipt;
  }

  private static CommandReceipt chooseRun(Tables tables, Command.Steer command) {
    String stack = command.stack();
    String workspace = command.workspace();
    String runId = command.runId();
    if (runId == null) {
      WorkspaceId id =
          new WorkspaceId(
              requireNonNull(stack), Objects.requireNonNullElse(workspace, WorkspaceName.DEFAULT));
      return tables
          .runs()
          .headOfQueue(id)
          .map(run -> chooseIfAllowed(tables, command, run))
          .orElseGet(
              () -> new CommandReceipt.Refused("The stack %s has no open run.".formatted(id)));
    }
    RunRecord run = tables.runs().findOpen(runId).orElse(null);
    if (run == null) {
      return new CommandReceipt.Refused("There is no open run with the id %s.".formatted(runId));
    }
    if (stack != null && !stack.equals(run.workspaceId().stack())) {
      return new CommandReceipt.Refused(
          "The run %s belongs to the stack %s, not %s."
              .formatted(runId, run.workspaceId().stack(), stack));
    }
    if (workspace != null && !workspace.equals(run.workspaceId().name())) {
      return new CommandReceipt.Refused(
          "The run %s belongs to the workspace %s, not %s."
              .formatted(runId, run.workspaceId().name(), workspace));
    }
    return chooseIfAllowed(tables, command, run);
  }

  /** The workflow checks an answer too, but cannot tell whose a cancel is. */
  private static CommandReceipt chooseIfAllowed(
      Tables tables, Command.Steer command, RunRecord run) {
    try {
      if (command.verb() != Command.Verb.CANCEL) {
        run.requireWaiting(command.decision().planDigest());
      }
      new PermitCheck(tables).beforeSteering(run, command.verb(), command.decision());
      return new CommandReceipt.Pending(run.id(), run.awaitedDigest());
    } catch (NonRetryableException e) {
      return new CommandReceipt.Refused(String.valueOf(e.getMessage()));
    }
  }

  private CommandReceipt deliver(Command.Steer command, CommandReceipt.Pending pending) {
    String runId = pending.runId();
    Decision decision = command.decision().orNaming(pending.planDigest());
    try {
      ServiceFailures.callTemporal(() -> send(command, decision, temporal.get().run(runId)));
    } catch (ServiceException e) {
      if (!e.reason().isRefusal()) {
        throw e;
      }
      // A run that has ended since it was chosen may have done so for this very cancel.
      if (command.verb() != Command.Verb.CANCEL) {
        return new CommandReceipt.Refused(String.valueOf(e.getMessage()));
      }
    }
    return new CommandReceipt.Delivered(runId);
  }

  private static void send(Command.Steer command, Decision decision, RunHandle run) {
    switch (command.verb()) {
      case APPROVE -> run.approve(decision, command.id());
      case REJECT -> run.reject(decision, command.id());
      case CANCEL ->
          run.cancel(
              Stream.of(decision.actor(), decision.reason())
                  .filter(Objects::nonNull)
                  .collect(Collectors.joining(": ")));
    }
  }
}
