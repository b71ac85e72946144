package dev.sutler.runtime.service.direct;

import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.EventService;
import dev.sutler.runtime.service.Page;
import dev.sutler.runtime.table.StoredEvents;
import dev.sutler.schemas.Role;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the outbox, and what the relay has noted of Kafka's answers. */
record DirectEventService(ServiceStore store, Caller caller) implements EventService {
  private static final int PAGE = 200;

  @Override
  public boolean hasUndelivered(@Nullable String stack) {
    requireRead(stack);
    return store.read(
        tables ->
            stack == null
                ? !tables.outbox().pending(1).isEmpty()
                : tables.outbox().undelivered(stack) > 0);
  }

  @Override
  public Page<String> read(@Nullable String stack, long after) {
    requireRead(stack);
    List<StoredEvents.Row> rows =
        store.read(tables -> new StoredEvents(tables.sql()).after(stack, after, PAGE));
    return new Page<>(
        rows.stream()
            .filter(row -> caller.covers(row.stack()))
            .map(StoredEvents.Row::json)
            .map(new AttributeMasks(store, caller)::event)
            .toList(),
        rows.size() < PAGE ? null : Long.toString(rows.get(PAGE - 1).position()));
  }

  @Override
  public Optional<EventService.Acknowledged> acknowledged() {
    caller.require(Role.READ);
    return store
        .read(tables -> tables.deliveries().acknowledged())
        .map(ends -> new EventService.Acknowledged(ends.topicId(), ends.offsets()));
  }

  private void requireRead(@Nullable String stack) {
    if (stack == null) {
      caller.require(Role.READ);
    } else {
      caller.require(Role.READ, stack);
    }
  }
}
