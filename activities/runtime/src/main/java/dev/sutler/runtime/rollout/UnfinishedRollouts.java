package dev.sutler.runtime.rollout;

import dev.sutler.runtime.session.RolloutIndex;
import dev.sutler.runtime.transaction.StackTransaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Stops the rollouts that a run's end finds under way, and sums up those that fell short. */
public final class UnfinishedRollouts {

  private static final int MOST_DESCRIBED = 3;

  private UnfinishedRollouts() {}

  /**
   * Empty if every rollout that began has succeeded. It needs the run's operations to be stored.
   */
  public static Optional<String> settle(StackTransaction transaction, RolloutIndex index) {
    List<String> accounts = new ArrayList<>();
    new RolloutRecords(transaction.tables().documents(), transaction.author().runId())
        .all()
        .keySet()
        .forEach(
            name -> new RolloutJournal(transaction, index, name).close().ifPresent(accounts::add));
    if (accounts.isEmpty()) {
      return Optional.empty();
    }
    int more = accounts.size() - MOST_DESCRIBED;
    return Optional.of(
        String.join("\n", accounts.subList(0, Math.min(accounts.size(), MOST_DESCRIBED)))
            + (more > 0 ? "\nAnd " + more + " more, which the run's log has." : "")
            + "\nTo go on from there, apply again or run \"sutler repair\".");
  }
}
