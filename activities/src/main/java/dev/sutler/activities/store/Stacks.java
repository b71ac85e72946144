package dev.sutler.activities.store;

import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.Output;
import dev.sutler.activities.state.State;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The state of stacks: one row per instance, so that a change costs the same at any size. */
public final class Stacks {

  private final Sql sql;

  Stacks(Sql sql) {
    this.sql = sql;
  }

  private record StoredOutputs(Map<String, Output> values) {}

  /** Makes the stack if it is new. Either way its row is ours until the transaction ends. */
  void lock(String stack) {
    sql.update(
        """
        INSERT INTO stacks (name, lineage, serial, serial_offset, event_sequence)
        SELECT ?, ?, n, -n, n FROM (SELECT COALESCE(MAX(number_floor), 0) AS n FROM restores) AS f WHERE TRUE
        ON CONFLICT (name) DO UPDATE SET serial = stacks.serial""",
        stack,
        UUID.randomUUID().toString());
  }

  /** Every stack that has been written to. */
  public List<String> names() {
    return sql.list("SELECT name FROM stacks ORDER BY name", row -> row.getString(1));
  }

  /** The highest serial or event sequence that this store knows to have been used. */
  long highestNumber() {
    return sql.first(
            """
            SELECT MAX(n) FROM (SELECT serial AS n FROM stacks UNION ALL SELECT event_sequence FROM stacks
            UNION ALL SELECT number_floor FROM restores) AS numbers""",
            row -> row.getLong(1))
        .orElse(0L);
  }

  /**
   * Has all serials and event sequences go on from the floor. State files keep their serials, so
   * one that was pulled after the backup can be pushed. No worker's disk has the restored folders.
   */
  void restartAt(long floor) {
    sql.update("INSERT INTO restores VALUES (?)", floor);
    sql.update(
        "UPDATE stacks SET serial_offset = serial + serial_offset - ?, serial = ?, event_sequence = ?, folder_disk = NULL",
        floor,
        floor,
        floor);
  }

  /** Empty for a stack that has never been applied. */
  public State state(String stack) {
    return new State(
        sql.list("SELECT body FROM instances WHERE stack = ?", sql.sealed(Instance.class), stack),
        outputs(stack));
  }

  public Optional<Instance> instance(String stack, String id) {
    return sql.first(
        "SELECT body FROM instances WHERE stack = ? AND id = ?",
        sql.sealed(Instance.class),
        stack,
        id);
  }

  /** A number that changes whenever the state does. */
  public long serial(String stack) {
    return sql.first("SELECT serial FROM stacks WHERE name = ?", row -> row.getLong(1), stack)
        .orElse(0L);
  }

  /** Empty for a stack that has never been written to. */
  public Optional<Lineage> lineage(String stack) {
    return sql.first(
        "SELECT lineage, serial + serial_offset, pushed_serial FROM stacks WHERE name = ?",
        row ->
            new Lineage(
                row.getString(1), row.getLong(2), row.getObject(3) == null ? null : row.getLong(3)),
        stack);
  }

  /** Leaves {@link #serial} as it is, so that no saved plan can become current again. */
  public void saveLineage(String stack, Lineage lineage) {
    sql.update(
        "UPDATE stacks SET lineage = ?, serial_offset = ? - serial, pushed_serial = ? WHERE name = ?",
        lineage.id(),
        lineage.serial(),
        lineage.pushedSerial(),
        stack);
  }

  public void save(String stack, Instance instance) {
    sql.update(
        "INSERT INTO instances VALUES (?, ?, ?) ON CONFLICT (stack, id) DO UPDATE SET body = excluded.body",
        stack,
        instance.id(),
        sql.seal(instance));
    advance(stack);
  }

  public void remove(String stack, String instanceId) {
    sql.update("DELETE FROM instances WHERE stack = ? AND id = ?", stack, instanceId);
    advance(stack);
  }

  public void saveOutputs(String stack, Map<String, Output> outputs) {
    if (!outputs.equals(outputs(stack))) {
      sql.update(
          "UPDATE stacks SET outputs = ? WHERE name = ?",
          sql.seal(new StoredOutputs(outputs)),
          stack);
      advance(stack);
    }
  }

  public Optional<PlanBasis> lastApplied(String stack) {
    return sql.first(
        "SELECT last_applied FROM stacks WHERE name = ? AND last_applied IS NOT NULL",
        sql.sealed(PlanBasis.class),
        stack);
  }

  public void saveLastApplied(String stack, PlanBasis applied) {
    sql.update("UPDATE stacks SET last_applied = ? WHERE name = ?", sql.seal(applied), stack);
  }

  private Map<String, Output> outputs(String stack) {
    return sql.first(
            "SELECT outputs FROM stacks WHERE name = ? AND outputs IS NOT NULL",
            sql.sealed(StoredOutputs.class),
            stack)
        .map(StoredOutputs::values)
        .orElse(Map.of());
  }

  private void advance(String stack) {
    sql.update("UPDATE stacks SET serial = serial + 1 WHERE name = ?", stack);
  }
}
