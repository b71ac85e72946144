package dev.sutler.cli.progress;

import dev.sutler.schemas.RolloutProgress;

/** Words for where a rollout stands. */
public final class RolloutText {

  private RolloutText() {}

  /** Such as "batch 2 of 5" or "paused before batch 3 of 5, 1 failed". */
  public static String position(RolloutProgress rollout) {
    String wording =
        switch (rollout.state()) {
          case RUNNING -> "batch %d of %d";
          case PAUSED -> "paused before batch %d of %d";
          case AWAITING_APPROVAL -> "batch %d of %d waits for approval";
          case COMPLETED -> "batch %d of %d done";
          case STOPPED -> "stopped at batch %d of %d";
        };
    return wording.formatted(rollout.batch(), rollout.batches())
        + (rollout.failed() == 0 ? "" : ", " + rollout.failed() + " failed");
  }
}
