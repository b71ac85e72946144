package dev.sutler.runtime.service.direct;

import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.EventService;
import dev.sutler.schemas.Role;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the outbox, and what the relay has noted of Kafka's answers. */
record DirectEventService(ServiceStore store, Caller caller) implements EventService {

  @Override
  public boolean hasUndelivered(@Nullable String stack) {
    if (stack == null) {
      caller.require(Role.READ);
    } else {
      caller.require(Role.READ, stack);
    }
    return store.read(
        tables ->
            stack == null
                ? !tables.outbox().pending(1).isEmpty()
                : tables.outbox().undelivered(stack) > 0);
  }

  @Override
  public Optional<EventService.Acknowledged> acknowledged() {
    caller.require(Role.READ);
    return store
        .read(tables -> tables.deliveries().acknowledged())
        .map(ends -> new EventService.Acknowledged(ends.topicId(), ends.offsets()));
  }
}
