package dev.sutler.subscribers.cmdb;

import dev.sutler.client.events.Batch;
import dev.sutler.client.events.Receiver;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Commits each batch's rows and its offsets in one transaction. */
final class CmdbWriter implements Receiver {
  private static final Logger LOG = LoggerFactory.getLogger(CmdbWriter.class);

  /** The SQLSTATE classes that blame the values: bad data, a constraint, a size limit. */
  private static final Set<String> BAD_VALUES = Set.of("22", "23", "54");

  private static final int SQLITE_CONSTRAINT = 19;

  private final Cmdb cmdb;
  private volatile @Nullable String topicId;

  CmdbWriter(Cmdb cmdb) {
    this.cmdb = cmdb;
  }

  @Override
  public int largestBatch() {
    return 500;
  }

  @Override
  public Optional<Map<Integer, Long>> storedOffsets(String id) {
    topicId = id;
    try (Connection connection = cmdb.connect()) {
      CmdbSql sql = new CmdbSql(connection);
      sql.update("DELETE FROM cmdb_offsets WHERE topic_id <> ?", id);
      sql.update("UPDATE cmdb_offsets SET topic_id = ? WHERE topic_id IS NULL", id);
    } catch (SQLException e) {
      throw new CmdbException(e);
    }
    return Optional.of(cmdb.offsets());
  }

  @Override
  public void receive(Batch batch) {
    // The pool rolls back a connection that is returned without a commit.
    try (Connection connection = cmdb.connect()) {
      connection.setAutoCommit(false);
      CmdbSql sql = new CmdbSql(connection);
      // First, so that the rows' locks make two writers of a partition take turns.
      for (Map.Entry<Integer, Long> next : batch.nextOffsets().entrySet()) {
        sql.update(
            """
            INSERT INTO cmdb_offsets (kafka_partition, next_offset, topic_id) VALUES (?, ?, ?)
            ON CONFLICT (kafka_partition) DO UPDATE
            SET next_offset = excluded.next_offset, topic_id = excluded.topic_id""",
            next.getKey(),
            next.getValue(),
            topicId);
      }
      for (Batch.Unreadable record : batch.unreadable()) {
        setAside(sql, record.raw(), record.reason());
      }
      for (Batch.Delivery delivery : batch.events()) {
        recordOrSetAside(sql, delivery);
      }
      connection.commit();
    } catch (SQLException e) {
      throw new CmdbException(e);
    }
  }

  private static void recordOrSetAside(CmdbSql sql, Batch.Delivery delivery) throws SQLException {
    Savepoint before = sql.connection().setSavepoint();
    try {
      new Projection(sql, delivery.event(), delivery.raw().text()).write();
    } catch (SQLException e) {
      if (!blamesTheValues(e)) {
        throw e;
      }
      sql.connection().rollback(before);
      setAside(sql, delivery.raw(), CmdbException.firstLine(e));
    }
    sql.connection().releaseSavepoint(before);
  }

  private static boolean blamesTheValues(SQLException failure) {
    String state = failure.getSQLState();
    return state == null
        ? failure.getErrorCode() == SQLITE_CONSTRAINT
        : BAD_VALUES.stream().anyMatch(state::startsWith);
  }

  private static void setAside(CmdbSql sql, Batch.Raw raw, String reason) throws SQLException {
    sql.update(
        """
        INSERT INTO cmdb_set_aside (kafka_partition, kafka_offset, reason, record)
        VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING""",
        raw.partition(),
        raw.offset(),
        reason,
        raw.text());
    LOG.warn("offset {} of partition {} goes to cmdb_set_aside", raw.offset(), raw.partition());
  }
}
