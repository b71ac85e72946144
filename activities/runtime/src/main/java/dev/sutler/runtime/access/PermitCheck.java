package dev.sutler.runtime.access;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.runtime.document.RunPermit;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.Tables;
import dev.sutler.schemas.Command;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.Source;
import dev.sutler.workflows.api.Submission;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/**
 * Refuses what comes through Temporal or Kafka for a folder stack, unless its owner has given one
 * of the {@link Permits} for it. Each check throws {@link NonRetryableException}.
 */
public final class PermitCheck {
  private final Tables tables;
  private final FolderStacks folderStacks;

  public PermitCheck(Tables tables) {
    this.tables = tables;
    this.folderStacks = new FolderStacks(tables);
  }

  /** As the run is queued. An upload needs a permit whichever stack it is aimed at. */
  public void beforeQueueing(Submission run) {
    RunRequest request = run.request();
    if (permitFor(run.runId(), run.kind(), request)
        .filter(permit -> tables.leases().now().isBefore(permit.until()))
        .isPresent()) {
      return;
    }
    if (request.source() instanceof Source.Upload) {
      throw new NonRetryableException(
          "\"source.upload\" is for the command line, which has not asked for this run. Run the command again.");
    }
    if (folderStacks.includes(request.stack())) {
      throw notAllowed(run.runId(), run.kind(), request.stack());
    }
  }

  /** As the run reads the state, which may have become the owner's since the run was queued. */
  public void beforePlanning(RunRecord run) {
    String stack = run.workspaceId().stack();
    if (!isOwners(run) && folderStacks.holdsOwnersWork(stack)) {
      throw notAllowed(run.id(), run.kind(), stack);
    }
  }

  /** As an answer or a cancel comes in. */
  public void beforeSteering(RunRecord run, Command.Verb verb, Decision given) {
    if (isGuarded(run)
        && permitTo(verb, run)
            .filter(allowed -> Objects.equals(allowed.actor(), given.actor()))
            .filter(allowed -> Objects.equals(allowed.reason(), given.reason()))
            .isEmpty()) {
      throw notAllowed(run, verb);
    }
  }

  /** As the changes begin, since the workflow that says yes may have run on anybody's worker. */
  public void beforeApplying(RunRecord run) {
    if (isGuarded(run) && permitTo(Command.Verb.APPROVE, run).isEmpty()) {
      throw notAllowed(run, Command.Verb.APPROVE);
    }
  }

  private boolean isGuarded(RunRecord run) {
    return isOwners(run) || folderStacks.holdsOwnersWork(run.workspaceId().stack());
  }

  private boolean isOwners(RunRecord run) {
    return FolderStacks.isFromFolder(run)
        || permitFor(run.id(), run.kind(), run.request()).isPresent();
  }

  private Optional<RunPermit> permitFor(String runId, RunKind kind, RunRequest request) {
    return tables
        .documents()
        .find(runId, Documents.RUN_PERMIT)
        .filter(permit -> permit.kind() == kind && permit.request().equals(request));
  }

  private Optional<Decision> permitTo(Command.Verb verb, RunRecord run) {
    return tables.documents().find(run.id(), Documents.permitTo(verb));
  }

  private static NonRetryableException notAllowed(String runId, RunKind kind, String stack) {
    return new NonRetryableException(
        """
        The stack %s is a folder stack, and its owner has not allowed this request under the id %s. \
        If it is yours, use the command line, or run `sutler allow %s ID REQUEST` and send the request again."""
            .formatted(stack, runId, kind));
  }

  private static NonRetryableException notAllowed(RunRecord run, Command.Verb verb) {
    return new NonRetryableException(
        """
        Only its owner may %1$s the run %2$s. If it is yours, use `sutler %1$s`, or run \
        `sutler allow %1$s RUN DATA` and send the same data again."""
            .formatted(verb.name().toLowerCase(Locale.ROOT), run.id()));
  }
}
