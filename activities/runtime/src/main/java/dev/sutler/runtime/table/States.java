package dev.sutler.runtime.table;

import static java.util.Objects.requireNonNullElse;

import dev.sutler.base.masking.Masker;
import dev.sutler.runtime.document.Lineage;
import dev.sutler.runtime.document.PlanBasis;
import dev.sutler.schemas.Source;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.sql.SealedColumn;
import dev.sutler.store.sql.Sql;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.OutputValue;
import dev.sutler.terraform.state.State;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The state of workspaces: one row per instance, so that a change costs the same at any size. */
public final class States {

  private final Sql sql;

  States(Sql sql) {
    this.sql = sql;
  }

  /** The masks are null in a state's history, and where no run has noted any. */
  record StoredOutputs(Map<String, OutputValue> values, @Nullable OutputMasks masks) {}

  /**
   * Makes the workspace if it is new or was deleted. Either way the whole stack is ours until the
   * transaction ends, so that its events are committed in the order of their sequence.
   */
  public void lock(WorkspaceId workspace) {
    if (!workspace.isDefault()) {
      lock(WorkspaceId.defaultOf(workspace.stack()));
    }
    if (sql.update("UPDATE stacks SET deleted = 0 WHERE name = ?", workspace) > 0) {
      return;
    }
    sql.update(
        """
        INSERT INTO stacks (name, lineage, serial, serial_offset, event_sequence)
        SELECT ?, ?, n, -n, n FROM (SELECT COALESCE(MAX(number_floor), 0) AS n FROM restores) AS f WHERE TRUE
        ON CONFLICT (name) DO UPDATE SET deleted = 0""",
        workspace,
        UUID.randomUUID().toString());
  }

  /** Every stack that has been written to. */
  public List<String> names() {
    return sql.strings("SELECT name FROM stacks WHERE name NOT LIKE '%/%' ORDER BY name");
  }

  /** The highest serial or event sequence that this store knows to have been used. */
  public long highestNumber() {
    return sql.number(
        """
        SELECT MAX(n) FROM (SELECT serial AS n FROM stacks UNION ALL SELECT event_sequence FROM stacks
        UNION ALL SELECT number_floor FROM restores) AS numbers""");
  }

  /**
   * Has all serials and event sequences go on from the floor. State files keep their serials, so
   * one that was pulled after the backup can be pushed. No worker's disk has the restored folders.
   */
  public void restartAt(long floor) {
    sql.update("INSERT INTO restores VALUES (?)", floor);
    sql.update(
        "UPDATE stacks SET serial_offset = serial + serial_offset - ?, serial = ?, event_sequence = ?, folder_disk = NULL",
        floor,
        floor,
        floor);
  }

  /** Empty for a workspace that has never been applied. */
  public State state(WorkspaceId workspace) {
    return new State(instances(workspace), outputs(workspace));
  }

  private List<Instance> instances(WorkspaceId workspace) {
    return sql.list(
        "SELECT id, body FROM instances WHERE stack = ?",
        row ->
            sql.open(
                SealedColumn.INSTANCE.at(workspace, row.getString(1)),
                row.getBytes(2),
                Instance.class),
        workspace);
  }

  public Optional<Instance> instance(WorkspaceId workspace, String id) {
    return sql.first(
        "SELECT body FROM instances WHERE stack = ? AND id = ?",
        sql.shared(SealedColumn.INSTANCE.at(workspace, id), Instance.class),
        workspace,
        id);
  }

  /** A number that changes whenever the state does. */
  public long serial(WorkspaceId workspace) {
    return sql.number("SELECT serial FROM stacks WHERE name = ?", workspace);
  }

  /** Empty for a workspace that has never been written to. */
  public Optional<Lineage> lineage(WorkspaceId workspace) {
    return sql.first(
        "SELECT lineage, serial + serial_offset, pushed_serial FROM stacks WHERE name = ? AND deleted = 0",
        row ->
            new Lineage(
                row.getString(1), row.getLong(2), row.getObject(3) == null ? null : row.getLong(3)),
        workspace);
  }

  /** Leaves {@link #serial} as it is, so that no saved plan can become current again. */
  public void saveLineage(WorkspaceId workspace, Lineage lineage) {
    sql.update(
        "UPDATE stacks SET lineage = ?, serial_offset = ? - serial, pushed_serial = ? WHERE name = ?",
        lineage.id(),
        lineage.serial(),
        lineage.pushedSerial(),
        workspace);
  }

  public void save(WorkspaceId workspace, Instance instance) {
    new ReplacedValues(sql).keepInstance(workspace, instance.id());
    sql.update(
        "INSERT INTO instances VALUES (?, ?, ?) ON CONFLICT (stack, id) DO UPDATE SET body = excluded.body",
        workspace,
        instance.id(),
        sql.sealShared(
            SealedColumn.INSTANCE.at(workspace, instance.id()), instance, Instance.class));
    new SignalRecords(sql).saved(workspace, instance);
    advance(workspace);
  }

  public void remove(WorkspaceId workspace, String instanceId) {
    new ReplacedValues(sql).keepInstance(workspace, instanceId);
    sql.update("DELETE FROM instances WHERE stack = ? AND id = ?", workspace, instanceId);
    new SignalRecords(sql).removed(workspace, instanceId);
    advance(workspace);
  }

  public void saveOutputs(WorkspaceId workspace, Map<String, OutputValue> outputs) {
    StoredOutputs old = storedOutputs(workspace);
    if (!outputs.equals(old.values())) {
      new ReplacedValues(sql).keepOutputs(workspace, old.values());
      store(workspace, new StoredOutputs(outputs, old.masks()));
      advance(workspace);
    }
  }

  /** Notes what the run that has saved the outputs hides in them. The state does not change. */
  public void noteOutputMasks(WorkspaceId workspace, Masker masker, boolean evaluatedAll) {
    StoredOutputs stored = storedOutputs(workspace);
    OutputMasks old = requireNonNullElse(stored.masks(), OutputMasks.NONE);
    OutputMasks masks = old.after(stored.values(), masker, evaluatedAll);
    if (!masks.equals(old)) {
      store(workspace, new StoredOutputs(stored.values(), masks));
    }
  }

  /** The state, without the secrets that runs have found in outputs that are not sensitive. */
  public State withOutputMasks(WorkspaceId workspace) {
    StoredOutputs stored = storedOutputs(workspace);
    OutputMasks masks = requireNonNullElse(stored.masks(), OutputMasks.NONE);
    return new State(instances(workspace), masks.applyTo(stored.values()));
  }

  public OutputMasks outputMasks(WorkspaceId workspace) {
    return requireNonNullElse(storedOutputs(workspace).masks(), OutputMasks.NONE);
  }

  public Optional<PlanBasis> lastApplied(WorkspaceId workspace) {
    return sql.first(
        "SELECT last_applied FROM stack_values WHERE name = ? AND last_applied IS NOT NULL",
        sql.sealed(SealedColumn.LAST_APPLIED.at(workspace), PlanBasis.class),
        workspace);
  }

  /** Whether the last apply's files are those uploaded for this run, which later runs may need. */
  public boolean usesUploadOf(WorkspaceId workspace, String runId) {
    return lastApplied(workspace)
        .map(PlanBasis::source)
        .equals(Optional.of(new Source.Upload(runId)));
  }

  public void saveLastApplied(WorkspaceId workspace, PlanBasis applied) {
    putValue(
        SealedColumn.LAST_APPLIED,
        workspace,
        sql.seal(SealedColumn.LAST_APPLIED.at(workspace), applied));
  }

  public Map<String, OutputValue> outputs(WorkspaceId workspace) {
    return storedOutputs(workspace).values();
  }

  private StoredOutputs storedOutputs(WorkspaceId workspace) {
    return sql.first(
            "SELECT outputs FROM stack_values WHERE name = ? AND outputs IS NOT NULL",
            sql.sealed(SealedColumn.STACK_OUTPUTS.at(workspace), StoredOutputs.class),
            workspace)
        .orElse(new StoredOutputs(Map.of(), null));
  }

  private void store(WorkspaceId workspace, StoredOutputs outputs) {
    putValue(
        SealedColumn.STACK_OUTPUTS,
        workspace,
        sql.seal(SealedColumn.STACK_OUTPUTS.at(workspace), outputs));
  }

  /** For a column of the table {@code stack_values}. */
  void putValue(SealedColumn column, WorkspaceId workspace, byte[] sealed) {
    sql.update(
        "INSERT INTO stack_values (name, %1$s) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET %1$s = excluded.%1$s"
            .formatted(column.column()),
        workspace,
        sealed);
  }

  /** Makes every saved plan stale. */
  public void advance(WorkspaceId workspace) {
    sql.update("UPDATE stacks SET serial = serial + 1 WHERE name = ?", workspace);
  }

  /** A digest that may be published, as no guess can be tried on it without the store's key. */
  public String keyedDigest(WorkspaceId workspace, String text) {
    return sql.sealingKey().keyedDigest(workspace + " " + text);
  }
}
