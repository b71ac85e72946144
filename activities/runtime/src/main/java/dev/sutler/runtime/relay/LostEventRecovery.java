package dev.sutler.runtime.relay;

import dev.sutler.runtime.table.Store;
import dev.sutler.runtime.table.Tables;
import dev.sutler.runtime.upkeep.RestoredRuns;
import dev.sutler.schemas.Names;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.table.Deliveries;
import dev.sutler.store.table.TopicEnds;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the events that Kafka has lost pending again. The store takes the topic for whole only as
 * the last step, so nothing is sent before that, and after a crash the next relay does the rest.
 */
final class LostEventRecovery {

  private static final Logger LOG = LoggerFactory.getLogger(LostEventRecovery.class);

  private static final int ROWS = 5_000;

  /** Matches no topic. It keeps a loss known that was told by counting delivered events. */
  private static final TopicEnds LOST = new TopicEnds("", Map.of(0, 1L));

  private final Store store;
  private final Predicate<Tables> holdsLease;
  private final TopicEnds found;
  private Optional<TopicEnds> acknowledged;

  /**
   * Does nothing yet.
   *
   * @param acknowledged read from the store before Kafka was asked for {@code found}, or another
   *     relay's progress would look like a loss
   */
  LostEventRecovery(
      Store store,
      Predicate<Tables> holdsLease,
      Optional<TopicEnds> acknowledged,
      TopicEnds found) {
    this.store = store;
    this.holdsLease = holdsLease;
    this.acknowledged = acknowledged;
    this.found = found;
  }

  /** Returns whether events may be sent now. False if another relay is at work. */
  boolean run() {
    if (acknowledged.isEmpty()) {
      // A store that is new, restored or upgraded has seen no topic.
      if (found.total() >= store.read(tables -> tables.deliveries().count())) {
        return follow(found);
      }
      if (!follow(LOST)) {
        return false;
      }
    }
    TopicEnds before = acknowledged.orElseThrow();
    boolean replaced = !before.topicId().equals(found.topicId());
    if (!replaced && before.offsets().keySet().stream().noneMatch(it -> isCut(before, it))) {
      return found.hasPartitionsOf(before) || follow(found);
    }
    boolean allLost = replaced || found.total() == 0;
    boolean undone =
        allLost
            ? undo(deliveries -> deliveries.undo(ROWS))
            : before.offsets().keySet().stream()
                .filter(it -> isCut(before, it))
                .allMatch(it -> undo(deliveries -> deliveries.undoFrom(it, found.of(it), ROWS)));
    if (!undone || !announcePrunedStacks() || !follow(found)) {
      return false;
    }
    LOG.warn(
        "Kafka has lost data of {}. The events that it lacks are sent again from the store.",
        Names.EVENTS_TOPIC);
    return true;
  }

  private boolean isCut(TopicEnds before, int partition) {
    return found.of(partition) < before.of(partition);
  }

  private boolean undo(ToIntFunction<Deliveries> batch) {
    int undone = ROWS;
    while (undone == ROWS) {
      undone =
          store.write(tables -> isInCharge(tables) ? batch.applyAsInt(tables.deliveries()) : -1);
    }
    return undone >= 0;
  }

  /** Without this, a CMDB that is built from the topic would lack their older instances. */
  private boolean announcePrunedStacks() {
    String id = "resend-" + UUID.randomUUID();
    return store.read(tables -> tables.deliveries().prunedStacks()).stream()
        .allMatch(
            stack ->
                store.write(
                    WorkspaceId.defaultOf(stack),
                    tables ->
                        ifInCharge(tables, it -> RestoredRuns.announce(it, stack, id, null))));
  }

  private boolean follow(TopicEnds topic) {
    boolean done = store.write(tables -> ifInCharge(tables, it -> it.deliveries().follow(topic)));
    acknowledged = Optional.of(topic);
    return done;
  }

  private boolean ifInCharge(Tables tables, Consumer<Tables> change) {
    boolean inCharge = isInCharge(tables);
    if (inCharge) {
      change.accept(tables);
    }
    return inCharge;
  }

  private boolean isInCharge(Tables tables) {
    return holdsLease.test(tables) && tables.deliveries().acknowledged().equals(acknowledged);
  }
}
