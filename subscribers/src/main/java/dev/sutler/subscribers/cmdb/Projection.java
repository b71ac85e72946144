package dev.sutler.subscribers.cmdb;

import static java.util.Objects.requireNonNullElse;

import dev.sutler.client.events.Batch;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventType;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one event does to the tables. It reads no clock, so a replay gives the same rows. */
final class Projection {
  /** Of one width, so that times sort as text. */
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'").withZone(ZoneOffset.UTC);

  private final Statements sql;
  private final Event event;
  private final String text;
  private final String stack;
  private final String time;

  Projection(Statements sql, Batch.Delivery delivery) {
    this.sql = sql;
    this.event = delivery.event();
    this.text = delivery.raw().text();
    this.stack = event.origin().stack();
    this.time = TIME.format(event.time());
  }

  void write() throws SQLException {
    if (event.detail() instanceof Detail.Resource resource) {
      if (addToHistory(resource.instanceId())) {
        change(resource);
      }
    } else if (event.detail() instanceof Detail.Taint taint) {
      if (addToHistory(taint.instanceId())) {
        save(taint.instanceId(), taint.type(), taint.id(), "tainted");
        sql.update(
            "UPDATE cmdb_instances SET taint_cause = ? WHERE stack = ? AND instance_id = ?",
            taint.cause(),
            stack,
            taint.instanceId());
      }
    } else if (event.detail() instanceof Detail.StackRestored) {
      if (addToHistory(null)) {
        keepOnlyRestored();
      }
    } else if (!(event.detail() instanceof Detail.Step)) {
      addToHistory(null);
    }
  }

  /** The restore has just announced each instance that the stack has. */
  private void keepOnlyRestored() throws SQLException {
    sql.update(
        "DELETE FROM cmdb_instances WHERE stack = ? AND run_id <> ?",
        stack,
        event.origin().runId());
    sql.update(
        """
        UPDATE cmdb_instances SET replaced_by = NULL
        WHERE stack = ? AND replaced_by NOT IN (SELECT instance_id FROM cmdb_instances WHERE stack = ?)""",
        stack,
        stack);
  }

  /** Returns false for a repeat. */
  private boolean addToHistory(@Nullable String instanceId) throws SQLException {
    return sql.update(
            """
            INSERT INTO cmdb_history
              (event_id, stack, sequence, time, type, address, instance_id, run_id, actor, event)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (event_id) DO NOTHING""",
            event.id(),
            stack,
            event.origin().sequence(),
            time,
            event.type().toString(),
            event.subject(),
            instanceId,
            event.origin().runId(),
            event.origin().actor(),
            text)
        > 0;
  }

  private void change(Detail.Resource resource) throws SQLException {
    EventType type = event.type();
    if (type == EventType.RESOURCE_DESTROYED || type == EventType.RESOURCE_FORGOTTEN) {
      sql.update(
          "DELETE FROM cmdb_instances WHERE stack = ? AND instance_id = ?",
          stack,
          resource.instanceId());
      return;
    }
    save(resource.instanceId(), resource.type(), resource.id(), resource.status());
    sql.update(
        """
        UPDATE cmdb_instances SET host = ?, port = ?, login = ?, attributes = ?, truncated = ?
        WHERE stack = ? AND instance_id = ?""",
        resource.host(),
        resource.port(),
        resource.user(),
        Cmdb.JSON.valueToTree(requireNonNullElse(resource.attributes(), Map.of())).toString(),
        event.origin().truncated(),
        stack,
        resource.instanceId());
    if (resource.replaces() != null) {
      sql.update(
          "UPDATE cmdb_instances SET replaced_by = ? WHERE stack = ? AND instance_id = ?",
          resource.instanceId(),
          stack,
          resource.replaces());
    }
  }

  private void save(String instanceId, String type, @Nullable String id, String status)
      throws SQLException {
    sql.update(
        """
        INSERT INTO cmdb_instances (stack, instance_id, address, type, provider_id, status,
          created_at, updated_at, run_id, correlation_id, actor)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (stack, instance_id) DO UPDATE SET
          address = excluded.address, type = excluded.type, provider_id = excluded.provider_id,
          status = excluded.status, updated_at = excluded.updated_at, run_id = excluded.run_id,
          correlation_id = excluded.correlation_id, actor = excluded.actor,
          taint_cause = CASE WHEN excluded.status = 'tainted' THEN cmdb_instances.taint_cause END""",
        stack,
        instanceId,
        event.subject(),
        type,
        id,
        status,
        time,
        time,
        event.origin().runId(),
        event.origin().correlationId(),
        event.origin().actor());
  }
}
