package dev.sutler.store;

import dev.sutler.store.sql.Sql;
import dev.sutler.store.table.Outbox;

/** The tables that the store itself needs, for the length of one transaction. */
public record SystemTables(Sql sql, Outbox outbox) {

  SystemTables(Sql sql) {
    this(sql, new Outbox(sql));
  }
}
