package dev.sutler.cli.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.CommandException;
import dev.sutler.cli.command.Pause;
import dev.sutler.cli.command.ServerLocator;
import dev.sutler.cli.folder.WorkspaceFlags;
import dev.sutler.cli.terminal.Terminal;
import dev.sutler.runtime.service.EventService;
import dev.sutler.runtime.service.Page;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventCodec;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.schemas.WorkspaceName;
import dev.sutler.server.settings.Settings;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sutler events}. */
@Command(
    description =
        "Reads the topic sutler.events.v1 from its start, and drops repeats. With SUTLER_URL it reads those that the store still has. In a folder that has no stack, it shows the events of all stacks.")
public final class EventsCommand extends CliCommand {
  private static final Duration DELIVERY_PAUSE = Duration.ofMillis(100);
  private static final int MOST_DELIVERY_POLLS = 300;

  @Mixin final WorkspaceFlags workspace = new WorkspaceFlags();

  @Option(names = "-json", order = 1, description = "Print each CloudEvent as it is, one a line.")
  boolean json;

  @Option(
      names = "-all-workspaces",
      order = 2,
      description = "Show the events of all the stack's workspaces.")
  boolean allWorkspaces;

  private final Set<String> seen = new HashSet<>();

  @Override
  public int run(CommandContext context) {
    if (allWorkspaces && workspace.named != null) {
      throw new CommandException("Give only one of -workspace and -all-workspaces.");
    }
    Optional<String> name = workspace.stack.chosen(context);
    Optional<String> only =
        name.isPresent() || workspace.named != null
            ? Optional.of(workspace.name(context)).filter(unused -> !allWorkspaces)
            : Optional.empty();
    Terminal terminal = context.terminal();
    Consumer<byte[]> printer =
        bytes -> print(bytes, only, name.isEmpty() || allWorkspaces, terminal);
    if (context.isRemote()) {
      readStore(context, name, printer);
    } else {
      readKafka(context, name, printer);
    }
    if (seen.isEmpty()) {
      terminal.notice(
          (context.isRemote() ? "The store" : "Kafka")
              + " has no events"
              + name.map(
                      it ->
                          " of the stack "
                              + new WorkspaceId(it, only.orElse(WorkspaceName.DEFAULT)))
                  .orElse("")
              + ".");
    }
    return SUCCESS;
  }

  private static void readKafka(
      CommandContext context, Optional<String> stack, Consumer<byte[]> printer) {
    Settings brokers = ServerLocator.forEvents(context);
    awaitDelivery(context, brokers, stack);
    EventTopic.read(
        brokers,
        (key, bytes) -> {
          if (stack.isEmpty() || stack.get().equals(key)) {
            printer.accept(bytes);
          }
          return !context.terminal().isClosed();
        });
  }

  private static void readStore(
      CommandContext context, Optional<String> stack, Consumer<byte[]> printer) {
    for (String next = "0"; next != null && !context.terminal().isClosed(); ) {
      Page<String> page =
          context.services().events().read(stack.orElse(null), Long.parseLong(next));
      page.items().forEach(event -> printer.accept(event.getBytes(UTF_8)));
      next = page.next();
    }
  }

  // A run does not wait for Kafka, so its last events may still be in the outbox. And a worker may
  // have yet to notice that Kafka has lost some.
  static void awaitDelivery(CommandContext context, Settings brokers, Optional<String> name) {
    EventService events = context.services().events();
    Optional<EventService.Acknowledged> before = events.acknowledged();
    boolean lost = before.filter(ends -> endsEarlier(EventTopic.ends(brokers), ends)).isPresent();
    for (int polls = 0;
        (lost && events.acknowledged().equals(before)) || events.hasUndelivered(name.orElse(null));
        polls++) {
      if (polls == MOST_DELIVERY_POLLS) {
        context
            .terminal()
            .warn("some events have not reached Kafka yet. A worker delivers them when it can.");
        return;
      }
      Pause.of(DELIVERY_PAUSE);
    }
  }

  private static boolean endsEarlier(
      Map<Integer, Long> found, EventService.Acknowledged acknowledged) {
    return acknowledged.offsets().entrySet().stream()
        .anyMatch(end -> found.getOrDefault(end.getKey(), 0L) < end.getValue());
  }

  private void print(byte[] bytes, Optional<String> only, boolean withStack, Terminal terminal) {
    Optional<Event> event;
    try {
      event =
          EventCodec.decode(bytes)
              .filter(decoded -> only.map(name -> concerns(decoded, name)).orElse(true))
              .filter(decoded -> seen.add(decoded.id()));
    } catch (IllegalArgumentException e) {
      terminal.warn("passed over a record that is no event of Sutler's.");
      return;
    }
    if (event.isPresent() && json) {
      terminal.json(new String(bytes, UTF_8) + "\n");
    } else {
      event.ifPresent(found -> terminal.line(line(found, withStack)));
    }
  }

  private static boolean concerns(Event event, String workspace) {
    return event.origin().workspace().equals(workspace)
        || event.detail() instanceof Detail.StackRestored;
  }

  private static String line(Event event, boolean withStack) {
    return "%s %s%4d  %-30s  %s  %s"
        .formatted(
            event.time().truncatedTo(ChronoUnit.SECONDS),
            withStack ? " " + event.origin().workspaceId() : "",
            event.origin().sequence(),
            event.type(),
            Objects.requireNonNullElse(event.subject(), event.origin().runId()),
            summary(event.detail()).lines().findFirst().orElse(""))
        .stripTrailing();
  }

  private static String summary(Detail detail) {
    if (detail instanceof Detail.Step step) {
      return "%s %d (%s), attempt %d"
          .formatted(
              step.hook() ? "hook" : "step", step.step(), step.provisioner(), step.attempt());
    }
    if (detail instanceof Detail.Taint taint) {
      return taint.cause();
    }
    if (detail instanceof Detail.Outdated outdated) {
      return outdated.cause();
    }
    if (detail instanceof Detail.RolloutBatch batch) {
      return "%s, %s: %d in it, %d failed so far"
          .formatted(batch.rollout(), batch.position(), batch.size(), batch.failures());
    }
    if (detail instanceof Detail.RolloutStopped stop) {
      return "%s, %s: %d done, %d failed, %d left"
          .formatted(stop.rollout(), stop.position(), stop.done(), stop.failures(), stop.left());
    }
    if (detail instanceof Detail.ApprovalRequested request && request.nextBatch() != null) {
      return request.nextBatch().rollout() + ", " + request.nextBatch().position();
    }
    return detail instanceof Detail.RunEnded ended ? ended.status().toString() : "";
  }
}
