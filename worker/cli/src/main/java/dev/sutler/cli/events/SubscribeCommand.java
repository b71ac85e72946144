package dev.sutler.cli.events;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.ServerLocator;
import dev.sutler.client.events.Subscription;
import dev.sutler.server.health.HealthServer;
import dev.sutler.server.logging.ServerLogging;
import dev.sutler.server.settings.SettingsException;
import dev.sutler.subscribers.api.Destination;
import dev.sutler.subscribers.api.Subscriber;
import dev.sutler.subscribers.http.HttpSubscriber;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.apache.kafka.common.config.ConfigException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code sutler subscribe NAME}: runs a {@link Subscriber} until it is told to stop. */
public class SubscribeCommand extends CliCommand {
  private static final Duration READY_POLL = Duration.ofMillis(200);

  private final Subscriber subscriber;

  SubscribeCommand(Subscriber subscriber) {
    this.subscriber = subscriber;
  }

  public static SubscribeCommand of(Subscriber subscriber) {
    return subscriber instanceof HttpSubscriber http
        ? new SubscribeHttpCommand(http)
        : new SubscribeCommand(subscriber);
  }

  @Spec
  final void describe(CommandSpec command) {
    command
        .usageMessage()
        .description(
            subscriber.description()
                + " It logs `ready` once it can miss no event, and stops on SIGTERM or Ctrl-C.");
  }

  @Override
  public final int run(CommandContext context) {
    try {
      run(context, new SubscriberVariables(subscriber, context.settings(), context.folder()));
    } catch (ConfigException e) {
      throw new SettingsException("Kafka refuses a SUTLER_KAFKA_ setting: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return SUCCESS;
  }

  void run(CommandContext context, SubscriberVariables variables) throws InterruptedException {
    try (Destination destination = subscriber.configure(variables)) {
      Map<String, String> kafka = ServerLocator.forEvents(context).kafka();
      CountDownLatch stop = new CountDownLatch(1);
      ServerLogging.sendTo(context.invocation().out(), context.settings().logFormat());
      context.invocation().interrupts().onTerminate(stop::countDown);
      context.invocation().interrupts().onInterrupt(stop::countDown);
      try (HealthServer health = HealthServer.start(context.settings())) {
        destination.healthChecks().forEach(health::watch);
        Optional<String> ownGroup = destination.prepare(stop);
        if (stop.getCount() > 0) {
          String group = variables.group(ownGroup);
          try (Subscription subscription = destination.subscribe(kafka, group)) {
            serve(subscription, group, health, stop);
          }
        }
      }
    }
  }

  private static void serve(
      Subscription subscription, String group, HealthServer health, CountDownLatch stop)
      throws InterruptedException {
    Logger log = LoggerFactory.getLogger(SubscribeCommand.class);
    log.info("subscribing as the consumer group {}", group);
    while (!subscription.awaitReady(READY_POLL)) {
      if (stop.getCount() == 0) {
        return;
      }
    }
    health.setWorking(true);
    log.info("ready");
    stop.await();
    health.setWorking(false);
    log.info("stopping");
  }
}
