package dev.sutler.store.table;

import dev.sutler.store.sql.Sql;
import java.time.Duration;
import java.time.Instant;

/** Jobs that one process at a time may do, and that pass to another when it stops renewing. */
public record Leases(Sql sql) {

  /** The database's time. Whatever one process stores for another to compare goes by it. */
  public Instant now() {
    return sql.now();
  }

  /** Takes or renews the lease for the term from {@link #now}, unless somebody else holds it. */
  public boolean hold(String name, String holder, Duration term) {
    return hold(name, holder, now(), term);
  }

  /** Takes a lease that nobody has, or that has been out for as long as the grace. */
  public boolean takeOver(String name, String holder, Duration grace, Duration term) {
    return hold(name, holder, now().minus(grace), term.plus(grace));
  }

  public boolean hold(String name, String holder, Instant now, Duration term) {
    return sql.update(
            """
            INSERT INTO leases VALUES (?, ?, ?)
            ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, expires_at = excluded.expires_at
            WHERE leases.holder = excluded.holder OR leases.expires_at <= ?""",
            name,
            holder,
            now.plus(term),
            now)
        > 0;
  }

  /** Whether nobody has taken the lease from this holder. It may have run out. */
  public boolean isHeldBy(String name, String holder) {
    return sql.exists("SELECT 1 FROM leases WHERE name = ? AND holder = ?", name, holder);
  }

  /** Whether a lease whose name begins so has yet to run out. */
  public boolean anyHeld(String prefix, Instant now) {
    return sql.exists(
        "SELECT 1 FROM leases WHERE name LIKE ? AND expires_at > ?", prefix + "%", now);
  }

  /** Gives the lease up, if it is still this holder's. */
  public boolean release(String name, String holder) {
    return sql.update("DELETE FROM leases WHERE name = ? AND holder = ?", name, holder) > 0;
  }
}
