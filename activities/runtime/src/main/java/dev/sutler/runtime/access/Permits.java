package dev.sutler.runtime.access;

import dev.sutler.runtime.document.AnswerPermit;
import dev.sutler.runtime.document.RunIdClaim;
import dev.sutler.runtime.document.RunPermit;
import dev.sutler.runtime.document.TokenIdentity;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.Tables;
import dev.sutler.schemas.Command;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gives an owner's consent to one action, which {@link PermitCheck} then lets through. A permit is
 * a sealed row, so only somebody with the store and its key can make one. Nothing of it travels
 * through Temporal or Kafka, where others could copy it.
 *
 * @param token on whose behalf; null for whoever has the key
 */
public record Permits(Tables tables, @Nullable TokenIdentity token) {
  private static final Duration TERM = Duration.ofDays(1);

  /** Reserves an id for a run to come. False if it has its run, or somebody else has it. */
  public boolean claim(String runId) {
    if (tables.runs().workspaceOf(runId).isPresent()) {
      return false;
    }
    RunIdClaim mine = new RunIdClaim(token);
    return holderOf(runId).map(mine::equals).orElse(true)
        && tables.documents().putIfAbsent(runId, Documents.CLAIM, mine).equals(mine);
  }

  /** Whether this owner has claimed the id. */
  public boolean holds(String runId) {
    return holderOf(runId).equals(Optional.of(new RunIdClaim(token)));
  }

  /** Drops all that was stored under an id that this owner has claimed, unless it has its run. */
  public void release(String runId) {
    if (tables.runs().workspaceOf(runId).isEmpty() && holds(runId)) {
      tables.documents().remove(runId, Documents.UPLOAD);
      tables.documents().removeChunks(runId);
      tables.documents().removePermits(runId);
    }
  }

  /**
   * Lets this very request be queued under this id, within a day.
   *
   * @return false if the id is for another request, or somebody else has it
   */
  public boolean allowRun(String runId, RunKind kind, RunRequest request) {
    if (!claim(runId)) {
      // A run that exists keeps the permit that it came with.
      return tables.runs().find(runId).filter(run -> run.isFor(kind, request)).isPresent();
    }
    RunPermit permit = new RunPermit(kind, request, tables.leases().now().plus(TERM), token);
    tables.documents().put(runId, Documents.RUN_PERMIT, permit);
    return true;
  }

  /**
   * Lets the run be approved, rejected or cancelled with this actor and reason, and no others. An
   * answer is only for the plan or the batch that waits now.
   */
  public void allow(String runId, Command.Verb verb, Decision given) {
    Decision decision = given.orNaming(tables.runs().get(runId).awaitedDigest());
    if (token != null && token.name().equals(decision.actor())) {
      tables
          .documents()
          .put(
              runId,
              Documents.permitTo(verb, token.name()),
              new AnswerPermit(token, decision.reason(), decision.planDigest()));
    } else {
      tables.documents().put(runId, Documents.permitTo(verb), decision);
    }
  }

  /** What has no claim, as after an upgrade or a restore, is left to whoever has the key. */
  private Optional<RunIdClaim> holderOf(String runId) {
    Documents documents = tables.documents();
    return documents.hasAny(runId)
        ? documents.find(runId, Documents.CLAIM).or(() -> Optional.of(new RunIdClaim(null)))
        : Optional.empty();
  }
}
