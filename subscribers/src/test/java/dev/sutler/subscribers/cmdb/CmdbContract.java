package dev.sutler.subscribers.cmdb;

import static dev.sutler.schemas.EventType.RESOURCE_CREATED;
import static dev.sutler.schemas.EventType.RESOURCE_DESTROYED;
import static dev.sutler.schemas.EventType.RESOURCE_FORGOTTEN;
import static dev.sutler.schemas.EventType.RESOURCE_MOVED;
import static dev.sutler.schemas.EventType.RESOURCE_UNTAINTED;
import static dev.sutler.subscribers.Story.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.sutler.client.events.Subscription;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventType;
import dev.sutler.subscribers.Broker;
import dev.sutler.subscribers.Story;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a CMDB does on any database. */
abstract class CmdbContract {
  private final Story story = new Story();

  abstract Cmdb emptyDatabase() throws Exception;

  @Test
  void followsInstancesAndIsRebuiltExactlyUnderTheSameGroup() throws Exception {
    Event created = story.resource(RESOURCE_CREATED, "vm.gone", "gone", null);
    Broker.publish(
        created,
        story.resource(RESOURCE_DESTROYED, "vm.gone", "gone", null),
        story.resource(RESOURCE_CREATED, "vm.lost", "lost", null),
        story.resource(RESOURCE_FORGOTTEN, "vm.lost", "lost", null),
        story.resource(RESOURCE_CREATED, "vm.web", "old", null),
        story.resource(RESOURCE_CREATED, "vm.web", "vm.web", "old"),
        story.taint("vm.web", "a NUL: \0"),
        story.taint("vm.a", ""),
        story.resource(RESOURCE_UNTAINTED, "vm.a", "vm.a", null),
        story.resource(RESOURCE_MOVED, "vm.b", "vm.a", null));
    try (Cmdb first = emptyDatabase();
        Cmdb second = emptyDatabase()) {
      String group = first.prepare();
      follow(first, group, "vm.b");
      Broker.publish(created, story.resource(RESOURCE_CREATED, "vm.z\0", "z", null));
      follow(first, group, "vm.z\uFFFD");

      assertThat(items(first))
          .extracting(Item::address, Item::status, Item::replacedBy, Item::taintCause, Item::port)
          .containsExactly(
              tuple("vm.b", "ready", null, null, 22),
              tuple("vm.web", "tainted", null, "exit code 7", 22),
              tuple("vm.web", "ready", "vm.web", null, 22),
              tuple("vm.z\uFFFD", "ready", null, null, 22));
      assertThat(history(first)).hasSize(11);

      assertThat(second.isPrepared()).isFalse();
      assertThat(second.prepare()).isNotEqualTo(group);
      assertThat(second.isPrepared()).isTrue();
      follow(second, group, "vm.z\uFFFD");
      assertThat(items(second)).isEqualTo(items(first));
      assertThat(history(second)).isEqualTo(history(first));
    }
  }

  @Test
  void keepsOnlyWhatARestoreAnnounces() throws Exception {
    Broker.publish(
        story.resource(RESOURCE_CREATED, "vm.web", "old", null),
        story.resource(RESOURCE_CREATED, "vm.web", "since", "old"));
    story.runId = "restore-1";
    Broker.publish(
        story.resource(EventType.RESOURCE_UPDATED, "vm.web", "old", null),
        story.event(EventType.STACK_RESTORED, null, new Detail.StackRestored()),
        story.resource(RESOURCE_CREATED, "vm.z", "z", null));
    try (Cmdb cmdb = emptyDatabase()) {
      follow(cmdb, cmdb.prepare(), "vm.z");
      assertThat(items(cmdb))
          .extracting(Item::instanceId, Item::replacedBy)
          .containsExactly(tuple("old", null), tuple("z", null));
    }
  }

  @Test
  void refusesTablesFromANewerVersion() throws Exception {
    try (Cmdb cmdb = emptyDatabase()) {
      cmdb.prepare();
      try (Connection connection = cmdb.connect();
          Statement sql = connection.createStatement()) {
        sql.execute("UPDATE cmdb_migrations SET version = '9999' WHERE version = '1'");
      }

      assertThatThrownBy(cmdb::prepare).hasMessageContainingAll("format 9999", "Upgrade Sutler");
      assertThatThrownBy(cmdb::isPrepared).hasMessageContaining("format 9999");
    }
  }

  @Test
  void setsAsideWhatItCannotStore() throws Exception {
    Broker.publish(story.stack, "junk of " + story.stack);
    Broker.publish(
        story.resource(RESOURCE_CREATED, "vm.nameless", null, null),
        story.resource(RESOURCE_CREATED, "vm.fine", "fine", null));
    try (Cmdb cmdb = emptyDatabase()) {
      follow(cmdb, cmdb.prepare(), "vm.fine");
      assertThat(cmdb.query("SELECT record FROM cmdb_set_aside", row -> row.getString(1)))
          .filteredOn(record -> record.contains(story.stack))
          .hasSize(2);
      assertThat(history(cmdb)).hasSize(1);
    }
  }

  @Test
  void losesNothingWhileItsTablesCannotBeWritten() throws Exception {
    try (Cmdb cmdb = emptyDatabase();
        Subscription unused = cmdb.subscribe(Broker.kafka(), cmdb.prepare())) {
      Broker.publish(story.resource(RESOURCE_CREATED, "vm.a", "a", null));
      await().atMost(PATIENCE).until(() -> items(cmdb).size() == 1);
      execute(cmdb, "ALTER TABLE cmdb_history RENAME TO away");
      Broker.publish(story.resource(RESOURCE_CREATED, "vm.b", "b", null));
      await().during(Duration.ofSeconds(1)).atMost(PATIENCE).until(() -> items(cmdb).size() == 1);
      execute(cmdb, "ALTER TABLE away RENAME TO cmdb_history");
      await().atMost(PATIENCE).until(() -> items(cmdb).size() == 2);
    }
  }

  static void execute(Cmdb cmdb, String sql) throws SQLException {
    try (Connection connection = cmdb.connect()) {
      new Statements(connection).update(sql);
    }
  }

  private void follow(Cmdb cmdb, String group, String last) {
    try (Subscription unused = cmdb.subscribe(Broker.kafka(), group)) {
      await()
          .atMost(PATIENCE)
          .until(() -> items(cmdb).stream().anyMatch(it -> it.address().equals(last)));
    }
  }

  private List<Item> items(Cmdb cmdb) {
    return cmdb.items().stream().filter(item -> item.stack().equals(story.stack)).toList();
  }

  private List<String> history(Cmdb cmdb) {
    return cmdb
        .query("SELECT event FROM cmdb_history ORDER BY sequence", row -> row.getString(1))
        .stream()
        .filter(event -> event.contains(story.stack))
        .toList();
  }
}
