package dev.sutler.runtime.document;

import dev.sutler.base.masking.PlainText;
import dev.sutler.schemas.Decision;
import dev.sutler.workflows.api.BatchRef;
import org.jspecify.annotations.Nullable;

/**
 * A batch for which approval has been asked, and what has come of it.
 *
 * @param decision null while it waits
 * @param verified whether the decision's actor is the name of the token that gave it
 */
public record BatchApproval(
    BatchRef batch, @Nullable Decision decision, boolean approved, boolean verified) {

  public static BatchApproval askedFor(BatchRef batch) {
    return new BatchApproval(batch, null, false, false);
  }

  /** The batch, unless it has its answer. */
  public @Nullable BatchRef awaited() {
    return decision == null ? batch : null;
  }

  public boolean rejected() {
    return decision != null && !approved;
  }

  /** Such as "Approved by ann: batch 2 of 5 of the rollout web. The canary is well." */
  public String describe() {
    if (decision == null) {
      return "Waiting for approval of %s.".formatted(batch.title());
    }
    return "%s%s: %s.%s"
        .formatted(
            approved ? "Approved" : "Rejected",
            decision.actor() == null ? "" : " by " + oneLine(decision.actor()),
            batch.title(),
            decision.reason() == null ? "" : " " + oneLine(decision.reason()));
  }

  /** What an answer says must not pass for another line of the log. */
  private static String oneLine(String text) {
    return PlainText.of(text).replace('\n', ' ');
  }
}
