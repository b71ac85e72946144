package dev.sutler.store.sql;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every column of sealed values, with the columns that bind a value to its row. Those are the
 * primary key, unless that is a counter, which a restore numbers anew. Whatever changes one of them
 * must seal the row's values again.
 */
public enum SealedColumn {
  KEY_CHECK("key_checks", "body"),
  TOKEN("tokens", "body", "digest", "name"),
  STACK_OUTPUTS("stack_values", "outputs", "name"),
  LAST_APPLIED("stack_values", "last_applied", "name"),
  STACK_FILE("stack_files", "body", "stack", "name"),
  INSTANCE("instances", "body", "stack", "id"),
  STATE_VERSION("state_versions", "body", "stack", "number"),
  REPLACED_OUTPUTS("state_versions", "outputs", "stack", "number"),
  REPLACED_INSTANCE("replaced_instances", "body", "stack", "version", "id"),
  DRIFT("drift", "body", "stack", "instance"),
  UPLOADS("uploads", "body", "stack", "instance"),
  STANDING_PERMIT("standing_permits", "body", "stack", "purpose"),
  SCHEDULE("schedules", "body", "stack", "name"),
  EXPIRY("expiries", "body", "stack"),
  STACK_READ("stack_reads", "body", "stack", "upstream"),
  FOLLOWER("followers", "body", "stack"),
  OUTPUT_AUTHORS("output_authors", "body", "stack"),
  SIGNAL("signals", "body", "stack", "id"),
  RUN_REQUEST("runs", "request", "id"),
  RUN_DECISION("runs", "decision", "id"),
  RUN_ENDING("runs", "ending", "id"),
  RUN_DOCUMENT("run_documents", "body", "run_id", "name"),
  OPERATION("operations", "body", "run_id", "number"),
  ATTEMPT("attempts", "body", "run_id", "operation", "step", "attempt"),
  ATTEMPT_OUTPUT("attempts", "output", "run_id", "operation", "step", "attempt"),
  LOG_ENTRY("logs", "body", "run_id"),
  EVENT("outbox", "body", "stack");

  private final String table;
  private final String column;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> key;

  SealedColumn(String table, String column, String... key) {
    this.table = table;
    this.column = column;
    this.key = List.of(key);
  }

  public static SealedColumn of(String table, TableShape.Column column) {
    // A backup of format 1 has these values in the table that its migration moves them out of.
    String today = table.equals("stacks") ? STACK_OUTPUTS.table : table;
    for (SealedColumn sealed : values()) {
      if (sealed.table.equals(today) && sealed.column.equals(column.name())) {
        return sealed;
      }
    }
    throw new StoreException(
        "The store has a column %s.%s, which this version of Sutler does not know."
            .formatted(table, column.name()),
        null);
  }

  public String table() {
    return table;
  }

  public String column() {
    return column;
  }

  public List<String> key() {
    return key;
  }

  /** In the row whose key has these values, given as to a statement. */
  public SealedCell at(@Nullable Object... values) {
    return new SealedCell(
        this, Arrays.stream(values).map(Sql::stored).map(String::valueOf).toList());
  }

  /** In a row that has a value for each of the columns, among which are those of the key. */
  public SealedCell in(List<TableShape.Column> columns, List<@Nullable Object> row) {
    List<String> names = columns.stream().map(TableShape.Column::name).toList();
    return at(key.stream().map(name -> row.get(names.indexOf(name))).toArray());
  }
}
