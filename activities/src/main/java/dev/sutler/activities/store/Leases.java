package dev.sutler.activities.store;

import java.time.Duration;
import java.time.Instant;

/** Jobs that one process at a time may do, and that pass to another when it stops renewing. */
public final class Leases {

  private final Sql sql;

  Leases(Sql sql) {
    this.sql = sql;
  }

  /** Takes or renews the lease, unless somebody else holds it. */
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
    return sql.first(
            "SELECT 1 FROM leases WHERE name = ? AND holder = ?", row -> true, name, holder)
        .isPresent();
  }

  /** Whether a lease whose name begins so has yet to run out. */
  boolean anyHeld(String prefix, Instant now) {
    return sql.first(
            "SELECT 1 FROM leases WHERE name LIKE ? AND expires_at > ?",
            row -> true,
            prefix + "%",
            now)
        .isPresent();
  }

  /** Gives the lease up, if it is still this holder's. */
  public boolean release(String name, String holder) {
    return sql.update("DELETE FROM leases WHERE name = ? AND holder = ?", name, holder) > 0;
  }
}
