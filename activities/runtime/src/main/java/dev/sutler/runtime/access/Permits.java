package dev.sutler.runtime.access;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.runtime.document.RunPermit;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.Store;
import dev.sutler.schemas.Command;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import java.time.Duration;

/**
 * Gives the owner's consent to one action, which {@link PermitCheck} then lets through. A permit is
 * a sealed row, so only somebody with the store and its key can make one. Nothing of it travels
 * through Temporal or Kafka, where others could copy it.
 */
public record Permits(Store store) {
  private static final Duration TERM = Duration.ofDays(1);

  /** Lets this very request be queued under this id, within a day. An id makes only one run. */
  public void allowRun(String runId, RunKind kind, RunRequest request) {
    store.write(
        tables -> {
          var taken = tables.runs().find(runId);
          if (taken
              .filter(run -> run.kind() != kind || !run.request().equals(request))
              .isPresent()) {
            throw new NonRetryableException(
                "The id %s has been used for a different request. Choose a new id."
                    .formatted(runId));
          }
          RunPermit permit = new RunPermit(kind, request, tables.leases().now().plus(TERM));
          tables.documents().put(runId, Documents.RUN_PERMIT, permit);
          return permit;
        });
  }

  /** Lets the run be approved, rejected or cancelled with this actor and reason, and no others. */
  public void allow(String runId, Command.Verb verb, Decision decision) {
    store.write(
        tables -> {
          tables.documents().put(runId, Documents.permitTo(verb), decision);
          return decision;
        });
  }
}
