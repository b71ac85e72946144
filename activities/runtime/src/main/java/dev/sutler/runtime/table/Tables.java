package dev.sutler.runtime.table;

import dev.sutler.store.SystemTables;
import dev.sutler.store.sql.Sql;
import dev.sutler.store.table.Deliveries;
import dev.sutler.store.table.Leases;
import dev.sutler.store.table.Outbox;

/** The store's tables, for the length of one transaction. */
public final class Tables {

  private final SystemTables system;
  private final Sql sql;

  public Tables(SystemTables system) {
    this.system = system;
    this.sql = system.sql();
  }

  public States states() {
    return new States(sql);
  }

  public StateHistory history() {
    return new StateHistory(sql);
  }

  public Workspaces workspaces() {
    return new Workspaces(sql);
  }

  public StackIdentities identities() {
    return new StackIdentities(sql);
  }

  public StackFiles stackFiles() {
    return new StackFiles(sql);
  }

  public Runs runs() {
    return new Runs(sql);
  }

  public Documents documents() {
    return new Documents(sql);
  }

  public Operations operations() {
    return new Operations(sql);
  }

  public Attempts attempts() {
    return new Attempts(sql);
  }

  public RunLogs logs() {
    return new RunLogs(sql);
  }

  public ApiTokens tokens() {
    return new ApiTokens(sql);
  }

  public Outbox outbox() {
    return system.outbox();
  }

  public Deliveries deliveries() {
    return new Deliveries(sql);
  }

  public Leases leases() {
    return new Leases(sql);
  }

  public Sql sql() {
    return sql;
  }
}
