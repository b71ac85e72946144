package dev.sutler.cli.events;

import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.CommandException;
import dev.sutler.cli.command.ServerLocator;
import dev.sutler.subscribers.http.DeadLetters;
import dev.sutler.subscribers.http.HttpDestination;
import dev.sutler.subscribers.http.HttpSubscriber;
import dev.sutler.subscribers.http.Resending;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.KafkaException;
import picocli.CommandLine.Option;

/** Adds {@code -resend} to the command of a subscriber that posts. */
final class SubscribeHttpCommand extends SubscribeCommand {
  @Option(
      names = "-resend",
      description = "Post again what this subscriber has set aside, and end.")
  boolean resend;

  private final HttpSubscriber subscriber;

  SubscribeHttpCommand(HttpSubscriber subscriber) {
    super(subscriber);
    this.subscriber = subscriber;
  }

  @Override
  void run(CommandContext context, SubscriberVariables variables) throws InterruptedException {
    if (!resend) {
      super.run(context, variables);
      return;
    }
    HttpDestination destination = subscriber.configure(variables);
    String group = variables.group(Optional.empty());
    Map<String, String> kafka = ServerLocator.forEvents(context).kafka();
    Resending result;
    try {
      result = destination.resend(kafka, group);
    } catch (ExecutionException | KafkaException e) {
      throw new CommandException(
          "Cannot read and write the topic %s (%s). Start Kafka, or correct the SUTLER_KAFKA_ settings."
              .formatted(DeadLetters.TOPIC, e.getMessage()),
          e);
    }
    context.terminal().line("Sent again: %d.".formatted(result.sent()));
    if (result.unusable() > 0) {
      context
          .terminal()
          .line("Passed over, as no message can be made of them: %d.".formatted(result.unusable()));
    }
    if (!result.failures().isEmpty()) {
      throw new CommandException(
          "Some messages stay set aside on %s. Mend the receiver, and run this again.\n%s"
              .formatted(DeadLetters.TOPIC, String.join("\n", result.failures())));
    }
  }
}
