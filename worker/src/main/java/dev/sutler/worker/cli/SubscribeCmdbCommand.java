package dev.sutler.worker.cli;

import dev.sutler.client.events.Backoff;
import dev.sutler.subscribers.cmdb.Cmdb;
import dev.sutler.subscribers.cmdb.CmdbException;
import dev.sutler.worker.health.Monitor;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;

/** {@code sutler subscribe cmdb}. */
@Command(
    description =
        "Keeps tables of what exists, and of its history, in the database at SUTLER_CMDB_URL. An empty database is filled from the topic's beginning. The local stack runs a CMDB by itself."
            + SubscribeCommand.LIFE)
final class SubscribeCmdbCommand extends SubscribeCommand {
  @Override
  void subscribe(Context context) throws InterruptedException {
    SubscriberSettings own = new SubscriberSettings(context.settings(), "cmdb");
    try (Cmdb cmdb = own.cmdb(context.folder())) {
      Map<String, String> kafka = Servers.forEvents(context).kafka();
      try (Monitor monitor = begin(context)) {
        monitor.watch("cmdb", cmdb::isPrepared);
        Optional<String> prepared = prepare(cmdb);
        if (prepared.isPresent()) {
          String group = own.group().orElse(prepared.get());
          serve(monitor, group, () -> cmdb.subscribe(kafka, group));
        }
      }
    }
  }

  /** The database's own group; empty if the command was stopped before the database answered. */
  private Optional<String> prepare(Cmdb cmdb) throws InterruptedException {
    Backoff backoff = new Backoff();
    do {
      try {
        return Optional.of(cmdb.prepare());
      } catch (CmdbException e) {
        if (!e.isOutage()) {
          throw e;
        }
        LoggerFactory.getLogger(SubscribeCmdbCommand.class).warn(e.getMessage());
      }
    } while (!stop().await(backoff.next().toMillis(), TimeUnit.MILLISECONDS));
    return Optional.empty();
  }
}
