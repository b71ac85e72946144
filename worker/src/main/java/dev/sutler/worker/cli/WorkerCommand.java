package dev.sutler.worker.cli;

import dev.sutler.worker.health.Monitor;
import dev.sutler.worker.hosting.Host;
import dev.sutler.worker.logging.Logs;
import dev.sutler.worker.server.Server;
import dev.sutler.worker.settings.Settings;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code sutler worker}. */
@Command(
    description =
        "Takes runs from the Temporal server at TEMPORAL_ADDRESS, and sends their events to SUTLER_KAFKA_BOOTSTRAP_SERVERS. It logs `ready` once it does, and stops on SIGTERM or Ctrl-C. The local stack runs one by itself.")
final class WorkerCommand extends Action {
  // Temporal may have been started at the same moment.
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  static final String HOSTING = "-host-commands";

  /** For the local stack alone. */
  @Option(names = HOSTING, hidden = true)
  boolean hostsCommands;

  @Override
  int run(Context context) {
    Settings settings = context.settings();
    String address =
        settings
            .temporalAddress()
            .orElseThrow(
                () ->
                    new CommandException(
                        "A worker needs TEMPORAL_ADDRESS. For servers on this machine, use `sutler dev up`, which starts a worker too."));
    settings.home().create();
    Logs.sendTo(context.invocation().out(), settings.logFormat());
    try (Monitor monitor = Monitor.start(settings)) {
      LoggerFactory.getLogger(WorkerCommand.class).info("waiting for Temporal at {}", address);
      monitor.expect("temporal");
      Servers.awaitTemporal(settings, PATIENCE);
      work(context, settings, monitor);
    }
    return SUCCESS;
  }

  private void work(Context context, Settings settings, Monitor monitor) {
    Logger log = LoggerFactory.getLogger(WorkerCommand.class);
    CompletableFuture<Boolean> stop = new CompletableFuture<>();
    try (Server server = Server.start(settings, monitor)) {
      context.invocation().interrupts().onTerminate(() -> stop.complete(true));
      context.invocation().interrupts().onInterrupt(() -> stop.complete(true));
      Optional<Host> host =
          hostsCommands ? Host.start(settings.home(), Cli::runIfHostable) : Optional.empty();
      Optional<LocalCmdb> cmdb =
          hostsCommands ? Optional.of(new LocalCmdb(settings)) : Optional.empty();
      monitor.setWorking(true);
      log.info("ready");
      stop.join();
      monitor.setWorking(false);
      host.ifPresent(Host::close);
      log.info("stopping");
      cmdb.ifPresent(LocalCmdb::close);
    }
  }
}
