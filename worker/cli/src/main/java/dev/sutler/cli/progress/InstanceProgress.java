package dev.sutler.cli.progress;

import dev.sutler.base.masking.PlainText;
import dev.sutler.cli.progress.ProgressRow.Group;
import dev.sutler.cli.terminal.TextWidth;
import dev.sutler.runtime.document.LogEntry;
import dev.sutler.runtime.document.Milestone;
import dev.sutler.runtime.document.Milestone.What;
import dev.sutler.runtime.document.RunRollouts;
import dev.sutler.schemas.RolloutProgress;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.ChangeAction;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.Plan;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where each instance of a run stands, by what its log has said so far. */
public final class InstanceProgress {
  private final Map<String, ProgressRow> rows = new LinkedHashMap<>();

  /** For an instance that is replaced, how many of its create and its destroy are still to end. */
  private final Map<String, Integer> halvesLeft = new HashMap<>();

  private RunRollouts rollouts = RunRollouts.NONE;
  private boolean begun;
  private int widestAddress;

  /** Takes in the instances that the plan will work on. */
  public void expect(Plan plan) {
    for (Change change : plan.effectiveChanges()) {
      if (change.action() != ChangeAction.FORGET && !plan.options().refreshOnly()) {
        expect(PlainText.of(change.address().toString()), change.action().replaces());
      }
    }
  }

  void expect(String address, boolean replaced) {
    rows.computeIfAbsent(address, this::newRow);
    if (replaced) {
      halvesLeft.put(address, 2);
    }
  }

  /** Takes in the log's next entry. */
  public void add(LogEntry entry) {
    if (entry.rollout() != null) {
      rollouts = rollouts.after(entry.rollout());
    }
    Milestone milestone = entry.milestone();
    String address = entry.address();
    if (milestone == null || address == null) {
      return;
    }
    begun = true;
    ProgressRow row = rows.computeIfAbsent(address, this::newRow);
    // A failure stays in sight, whatever becomes of another object at the same address.
    if (row.group() != Group.FAILED) {
      Milestone.Position step = milestone.step();
      boolean keepsStep = step == null && milestone.what() != What.CALLED;
      rows.put(
          address,
          after(row, milestone, entry.time()).at(keepsStep ? row.step() : step, milestone.bytes()));
    }
  }

  /** Takes in the run's end, after which nothing is active. */
  public void end(Instant time) {
    rollouts = rollouts.ended();
    rows.replaceAll(
        (address, row) ->
            row.began() != null && row.ended() == null
                ? row.next(Group.FAILED, "stopped", time)
                : row);
  }

  /** Whether work has begun on any instance, which it has not while a plan waits for approval. */
  public boolean hasBegun() {
    return begun;
  }

  Collection<ProgressRow> rows() {
    return rows.values();
  }

  /** The rollouts that have begun and not completed. */
  List<RolloutProgress> openRollouts() {
    return rollouts.list().stream()
        .filter(rollout -> rollout.state() != RolloutProgress.State.COMPLETED)
        .toList();
  }

  int widestAddress() {
    return widestAddress;
  }

  private ProgressRow newRow(String address) {
    widestAddress = Math.max(widestAddress, TextWidth.width(address));
    return ProgressRow.pending(address);
  }

  private ProgressRow after(ProgressRow row, Milestone milestone, Instant time) {
    Operation.Kind kind = milestone.kind();
    String stepping =
        switch (kind) {
          case DESTROY -> "running hook";
          case RERUN -> "updating";
          default -> "provisioning";
        };
    return switch (milestone.what()) {
      case CALLED -> row.next(Group.ACTIVE, doing(kind), time);
      case WAITING -> row.next(Group.ACTIVE, "waiting", time);
      case CREATED, STEP_STARTED, STEP_SUCCEEDED, STEP_SKIPPED, STEP_FAILED, UPLOADING ->
          row.next(Group.ACTIVE, stepping, time);
      case STEP_RETRYING -> row.next(Group.RETRYING, "retrying", time);
      case FAILED -> row.next(Group.FAILED, "failed", time);
      case TAINTED -> row.next(Group.FAILED, "tainted", time);
      case OUTDATED -> row.next(Group.FAILED, "outdated", time);
      case UNCONFIRMED -> row.next(Group.FAILED, "unconfirmed", time);
      case DONE -> done(row, kind, time);
    };
  }

  private ProgressRow done(ProgressRow row, Operation.Kind kind, Instant time) {
    Integer left = halvesLeft.computeIfPresent(row.address(), (address, halves) -> halves - 1);
    if (left != null) {
      return left > 0
          ? row.next(Group.PENDING, "half replaced", time)
          : row.next(Group.DONE, "replaced", time);
    }
    String state =
        switch (kind) {
          case CREATE, REPAIR, CHECK -> "ready";
          case UPDATE, RERUN -> "updated";
          case READ -> "read";
          case DESTROY, DISCARD -> "destroyed";
        };
    return row.next(Group.DONE, state, time);
  }

  private static String doing(Operation.Kind kind) {
    return switch (kind) {
      case CREATE -> "creating";
      case UPDATE, RERUN -> "updating";
      case REPAIR -> "repairing";
      case READ, CHECK -> "reading";
      case DESTROY, DISCARD -> "destroying";
    };
  }
}
