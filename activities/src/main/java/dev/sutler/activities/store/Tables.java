package dev.sutler.activities.store;

/** The store's tables, for the length of one transaction. */
public final class Tables {

  private final Sql sql;
  private final Outbox outbox;

  Tables(Sql sql) {
    this.sql = sql;
    this.outbox = new Outbox(sql);
  }

  public Stacks stacks() {
    return new Stacks(sql);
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

  public Logs logs() {
    return new Logs(sql);
  }

  public Outbox outbox() {
    return outbox;
  }

  public Leases leases() {
    return new Leases(sql);
  }

  Sql sql() {
    return sql;
  }
}
