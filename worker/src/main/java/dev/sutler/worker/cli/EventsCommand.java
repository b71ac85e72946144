package dev.sutler.worker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.store.Store;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventCodec;
import dev.sutler.worker.settings.Settings;
import dev.sutler.worker.terminal.Style;
import dev.sutler.worker.terminal.Terminal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sutler events}. */
@Command(
    description =
        "Reads the topic sutler.events.v1 from its start, and drops repeats. In a folder that has no stack, it shows the events of all stacks.")
final class EventsCommand extends Action {
  private static final Duration DELIVERY_PAUSE = Duration.ofMillis(100);
  private static final int DELIVERY_LOOKS = 300;

  @Mixin final StackFlag stack = new StackFlag();

  @Option(names = "-json", order = 1, description = "Print each CloudEvent as it is, one a line.")
  boolean json;

  private final Set<String> seen = new HashSet<>();

  @Override
  int run(Context context) {
    Optional<String> name = stack.chosen(context);
    Settings brokers = Servers.forEvents(context);
    Terminal terminal = context.terminal();
    awaitDelivery(context, name);
    EventTopic.read(
        brokers,
        (key, bytes) -> {
          if (name.isEmpty() || name.get().equals(key)) {
            print(bytes, name.isEmpty(), terminal);
          }
          return !terminal.isClosed();
        });
    if (seen.isEmpty()) {
      terminal.notice(
          "Kafka has no events" + name.map(it -> " of the stack " + it).orElse("") + ".");
    }
    return SUCCESS;
  }

  // A run does not wait for Kafka, so its last events may still be in the outbox.
  static void awaitDelivery(Context context, Optional<String> name) {
    try (Store store = context.openStore()) {
      for (int looks = 0; hasUndelivered(store, name); looks++) {
        if (looks == DELIVERY_LOOKS) {
          context
              .terminal()
              .notice(
                  Style.CAUTION,
                  "Warning: some events have not reached Kafka yet. A worker delivers them when it can.");
          return;
        }
        Pause.of(DELIVERY_PAUSE);
      }
    }
  }

  private static boolean hasUndelivered(Store store, Optional<String> name) {
    return name.isPresent()
        ? new Control(store).undeliveredEvents(name.get()) > 0
        : store.read(tables -> !tables.outbox().pending(1).isEmpty());
  }

  private void print(byte[] bytes, boolean withStack, Terminal terminal) {
    Optional<Event> event;
    try {
      event = EventCodec.decode(bytes).filter(decoded -> seen.add(decoded.id()));
    } catch (IllegalArgumentException e) {
      terminal.notice(Style.CAUTION, "Warning: passed over a record that is no event of Sutler's.");
      return;
    }
    if (event.isPresent() && json) {
      terminal.json(new String(bytes, UTF_8) + "\n");
    } else {
      event.ifPresent(found -> terminal.line(line(found, withStack)));
    }
  }

  private static String line(Event event, boolean withStack) {
    return "%s %s%4d  %-29s  %s  %s"
        .formatted(
            event.time().truncatedTo(ChronoUnit.SECONDS),
            withStack ? " " + event.origin().stack() : "",
            event.origin().sequence(),
            event.type(),
            Objects.requireNonNullElse(event.subject(), event.origin().runId()),
            gist(event.detail()).lines().findFirst().orElse(""))
        .stripTrailing();
  }

  private static String gist(Detail detail) {
    if (detail instanceof Detail.Step step) {
      return "%s %d (%s), attempt %d"
          .formatted(
              step.hook() ? "hook" : "step", step.step(), step.provisioner(), step.attempt());
    }
    if (detail instanceof Detail.Taint taint) {
      return taint.cause();
    }
    return detail instanceof Detail.RunEnded ended ? ended.status().toString() : "";
  }
}
