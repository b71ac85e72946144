package dev.sutler.worker.progress;

import dev.sutler.activities.output.PlainText;
import dev.sutler.activities.plan.Change;
import dev.sutler.activities.plan.ChangeAction;
import dev.sutler.activities.plan.Operation;
import dev.sutler.activities.plan.Plan;
import dev.sutler.activities.store.LogEntry;
import dev.sutler.activities.store.Milestone;
import dev.sutler.activities.store.Milestone.What;
import dev.sutler.worker.progress.Row.Group;
import dev.sutler.worker.terminal.Cells;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Where each instance of a run stands, by what its log has said so far. */
public final class Board {
  private final Map<String, Row> rows = new LinkedHashMap<>();

  /** For an instance that is replaced, how many of its create and its destroy are still to end. */
  private final Map<String, Integer> halvesLeft = new HashMap<>();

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
    Milestone milestone = entry.milestone();
    String address = entry.address();
    if (milestone == null || address == null) {
      return;
    }
    begun = true;
    Row row = rows.computeIfAbsent(address, this::newRow);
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

  Collection<Row> rows() {
    return rows.values();
  }

  int widestAddress() {
    return widestAddress;
  }

  private Row newRow(String address) {
    widestAddress = Math.max(widestAddress, Cells.width(address));
    return Row.pending(address);
  }

  private Row after(Row row, Milestone milestone, Instant time) {
    Operation.Kind kind = milestone.kind();
    String stepping = kind == Operation.Kind.DESTROY ? "running hook" : "provisioning";
    return switch (milestone.what()) {
      case CALLED -> row.next(Group.ACTIVE, doing(kind), time);
      case WAITING -> row.next(Group.ACTIVE, "waiting", time);
      case CREATED, STEP_STARTED, STEP_SUCCEEDED, STEP_SKIPPED, STEP_FAILED, UPLOADING ->
          row.next(Group.ACTIVE, stepping, time);
      case STEP_RETRYING -> row.next(Group.RETRYING, "retrying", time);
      case FAILED -> row.next(Group.FAILED, "failed", time);
      case TAINTED -> row.next(Group.FAILED, "tainted", time);
      case UNCONFIRMED -> row.next(Group.FAILED, "unconfirmed", time);
      case DONE -> done(row, kind, time);
    };
  }

  private Row done(Row row, Operation.Kind kind, Instant time) {
    Integer left = halvesLeft.computeIfPresent(row.address(), (address, halves) -> halves - 1);
    if (left != null) {
      return left > 0
          ? row.next(Group.PENDING, "half replaced", time)
          : row.next(Group.DONE, "replaced", time);
    }
    String state =
        switch (kind) {
          case CREATE, REPAIR, CHECK -> "ready";
          case UPDATE -> "updated";
          case READ -> "read";
          case DESTROY, DISCARD -> "destroyed";
        };
    return row.next(Group.DONE, state, time);
  }

  private static String doing(Operation.Kind kind) {
    return switch (kind) {
      case CREATE -> "creating";
      case UPDATE -> "updating";
      case REPAIR -> "repairing";
      case READ, CHECK -> "reading";
      case DESTROY, DISCARD -> "destroying";
    };
  }
}
