package dev.sutler.runtime.rollout;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.runtime.document.OperationRecord;
import dev.sutler.runtime.document.RolloutMilestone;
import dev.sutler.runtime.document.RolloutMilestone.What;
import dev.sutler.runtime.session.RolloutIndex;
import dev.sutler.runtime.transaction.StackTransaction;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.EventType;
import dev.sutler.terraform.plan.PlannedRollout;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes down how one rollout goes, within one transaction. Each event and log line is committed
 * with the {@link RolloutRecord} that keeps it from being written again.
 */
public final class RolloutJournal {

  private final StackTransaction transaction;
  private final RolloutIndex index;
  private final PlannedRollout rollout;
  private final RolloutRecords records;
  private RolloutRecord record;

  public RolloutJournal(StackTransaction transaction, RolloutIndex index, String rollout) {
    this.transaction = transaction;
    this.index = index;
    this.rollout = index.named(rollout);
    this.records =
        new RolloutRecords(transaction.tables().documents(), transaction.author().runId());
    this.record = records.of(rollout);
  }

  /** Throws {@link NonRetryableException} if it is not this batch's turn. */
  public void start(int batch) {
    if (batch <= record.started()) {
      return;
    }
    int failures = complete(batch - 1);
    if (batch != record.started() + 1
        || failures > rollout.maxFailures()
        || record.stop() != null) {
      throw new NonRetryableException(
          "The rollout %s cannot go on with %s.".formatted(rollout.name(), position(batch)));
    }
    save(record.starting(batch));
    transaction.announce(EventType.ROLLOUT_BATCH_STARTED, null, detail(batch));
    log(
        What.BATCH_STARTED,
        batch,
        "Starting %s: %s".formatted(position(batch), RolloutAccount.names(members(batch))),
        null);
  }

  /** Returns how many members have failed in the whole rollout. */
  public int complete(int batch) {
    if (batch == record.started() && batch > record.completed()) {
      List<String> failed = unfinishedIn(batch);
      save(record.completing(failed.size()));
      transaction.announce(EventType.ROLLOUT_BATCH_COMPLETED, null, detail(batch));
      String outcome =
          failed.isEmpty()
              ? "."
              : ". Failed: %s (%d in all, and max_failures is %d)."
                  .formatted(
                      RolloutAccount.names(failed), record.failures(), rollout.maxFailures());
      log(What.BATCH_COMPLETED, batch, "Completed " + position(batch) + outcome, null);
    }
    return record.failures();
  }

  public void pauseBefore(int batch, Instant until) {
    if (batch > record.pausedBefore()) {
      save(record.pausingBefore(batch));
      log(
          What.PAUSED,
          batch,
          "Pausing until %s, before %s."
              .formatted(until.truncatedTo(ChronoUnit.SECONDS), position(batch)),
          until);
    }
  }

  /**
   * Logs that the batch waits for approval, and describes it.
   *
   * @throws NonRetryableException if it is not this batch's turn
   */
  public Detail.RolloutBatch askBefore(int batch) {
    if (batch != record.completed() + 1 || batch > rollout.batches().size()) {
      throw new NonRetryableException(
          "The rollout %s has not come to %s.".formatted(rollout.name(), position(batch)));
    }
    log(
        What.PAUSED,
        batch,
        "Waiting for approval of %s: %s"
            .formatted(position(batch), RolloutAccount.names(members(batch))),
        null);
    return detail(batch);
  }

  /** Announces that no further batch will run. */
  public void stop() {
    if (record.stop() != null) {
      return;
    }
    if (unfinishedIn(record.started()).isEmpty()) {
      complete(record.started());
    }
    Detail.RolloutStopped stop = account().detail();
    save(record.stopping(stop));
    transaction.announce(EventType.ROLLOUT_STOPPED, null, stop);
    log(
        What.STOPPED,
        stop.batch(),
        "Stopped at %s, with %d done, %d failed and %d left."
            .formatted(stop.position(), stop.done(), stop.failures(), stop.left()),
        null);
  }

  /** At the run's end: stops the rollout unless it is through, and tells of one that fell short. */
  Optional<String> close() {
    int last = rollout.batches().size();
    if (record.started() == last && unfinishedIn(last).isEmpty()) {
      complete(last);
    }
    boolean stopped = record.completed() < last || record.failures() > rollout.maxFailures();
    if (stopped) {
      stop();
    }
    return stopped || record.failures() > 0
        ? Optional.of(account().describe(stopped))
        : Optional.empty();
  }

  private RolloutAccount account() {
    List<String> done = new ArrayList<>();
    List<String> failed = new ArrayList<>();
    List<String> left = new ArrayList<>();
    for (int batch = 1; batch <= rollout.batches().size(); batch++) {
      if (batch > record.started()) {
        left.addAll(members(batch));
        continue;
      }
      for (Map.Entry<String, List<Integer>> member : operationsIn(batch).entrySet()) {
        if (haveSucceeded(member.getValue())) {
          done.add(member.getKey());
        } else if (batch <= record.completed() || hasAnyBegun(member.getValue())) {
          failed.add(member.getKey());
        } else {
          left.add(member.getKey());
        }
      }
    }
    return new RolloutAccount(rollout, record.started(), done, failed, left);
  }

  private List<String> unfinishedIn(int batch) {
    return operationsIn(batch).entrySet().stream()
        .filter(member -> !haveSucceeded(member.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  private boolean haveSucceeded(List<Integer> operations) {
    return operations.stream()
        .allMatch(
            number ->
                transaction.operation(number).filter(OperationRecord::hasSucceeded).isPresent());
  }

  private boolean hasAnyBegun(List<Integer> operations) {
    return operations.stream().anyMatch(number -> transaction.operation(number).isPresent());
  }

  private Map<String, List<Integer>> operationsIn(int batch) {
    return index.operationsByMember(rollout.batches().get(batch - 1));
  }

  private List<String> members(int batch) {
    return rollout.batches().get(batch - 1).members();
  }

  private String position(int batch) {
    return "batch %d of %d".formatted(batch, rollout.batches().size());
  }

  private Detail.RolloutBatch detail(int batch) {
    return new Detail.RolloutBatch(
        rollout.name(),
        batch,
        rollout.batches().size(),
        members(batch).size(),
        members(batch),
        record.failures(),
        rollout.maxFailures());
  }

  private void save(RolloutRecord next) {
    record = next;
    records.save(rollout.name(), next);
  }

  private void log(What what, int batch, String text, @Nullable Instant until) {
    Detail.RolloutBatch about = detail(batch);
    RolloutMilestone milestone =
        new RolloutMilestone(
            what,
            about.rollout(),
            batch,
            about.batches(),
            about.members(),
            about.failures(),
            until);
    transaction.progress("Rollout " + RolloutAccount.name(rollout.name()) + ": " + text, milestone);
  }
}
