package dev.sutler.worker.cli;

import dev.sutler.client.events.Subscription;
import dev.sutler.worker.health.Monitor;
import dev.sutler.worker.logging.Logs;
import dev.sutler.worker.settings.Settings;
import dev.sutler.worker.settings.SettingsException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.apache.kafka.common.config.ConfigException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What every {@code sutler subscribe} does: run until it is told to stop. */
abstract class SubscribeCommand extends Action {
  static final String LIFE =
      " It logs `ready` once it can miss no event, and stops on SIGTERM or Ctrl-C.";

  private static final Duration LOOK = Duration.ofMillis(200);

  private final CountDownLatch stop = new CountDownLatch(1);

  /** Checks its own settings, and calls {@link #begin} and then {@link #serve}. */
  abstract void subscribe(Context context) throws InterruptedException;

  @Override
  final int run(Context context) {
    try {
      subscribe(context);
    } catch (ConfigException e) {
      throw new SettingsException("Kafka refuses a SUTLER_KAFKA_ setting: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return SUCCESS;
  }

  /** Becomes a server: it logs, hears signals and answers health checks. The caller closes it. */
  final Monitor begin(Context context) {
    Settings settings = context.settings();
    Logs.sendTo(context.invocation().out(), settings.logFormat());
    context.invocation().interrupts().onTerminate(stop::countDown);
    context.invocation().interrupts().onInterrupt(stop::countDown);
    return Monitor.start(settings);
  }

  final CountDownLatch stop() {
    return stop;
  }

  final void serve(Monitor monitor, String group, Supplier<Subscription> start)
      throws InterruptedException {
    Logger log = LoggerFactory.getLogger(SubscribeCommand.class);
    try (Subscription subscription = start.get()) {
      log.info("subscribing as the consumer group {}", group);
      while (!subscription.awaitReady(LOOK)) {
        if (stop.getCount() == 0) {
          return;
        }
      }
      monitor.setWorking(true);
      log.info("ready");
      stop.await();
      monitor.setWorking(false);
      log.info("stopping");
    }
  }
}
