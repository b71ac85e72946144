package dev.sutler.cli;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.daemon.CommandDaemon;
import dev.sutler.cli.events.LocalCmdb;
import dev.sutler.server.WorkerProcess;
import dev.sutler.server.settings.Settings;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code sutler worker}. */
@Command(
    description =
        "Takes runs from the Temporal server at TEMPORAL_ADDRESS, and sends their events to SUTLER_KAFKA_BOOTSTRAP_SERVERS. It logs `ready` once it does, and stops on SIGTERM or Ctrl-C. The local stack runs one by itself.")
final class WorkerCommand extends CliCommand {

  /** For the local stack alone. */
  @Option(names = CommandContext.DAEMON_FLAG, hidden = true)
  boolean runsDaemon;

  @Override
  public int run(CommandContext context) {
    Settings settings = context.settings();
    try (WorkerProcess worker = WorkerProcess.start(settings, context.invocation().out())) {
      context.invocation().interrupts().onTerminate(worker::stop);
      context.invocation().interrupts().onInterrupt(worker::stop);
      Optional<CommandDaemon> daemon =
          runsDaemon
              ? CommandDaemon.start(
                  settings.home(), command -> Cli.runInDaemon(command, worker.forCommands()))
              : Optional.empty();
      Optional<LocalCmdb> cmdb =
          runsDaemon ? Optional.of(new LocalCmdb(settings)) : Optional.empty();
      worker.serve();
      daemon.ifPresent(CommandDaemon::close);

      cmdb.ifPresent(LocalCmdb::close);
    }
    return SUCCESS;
  }
}
