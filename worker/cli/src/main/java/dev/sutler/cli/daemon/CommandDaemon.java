package dev.sutler.cli.daemon;

import dev.sutler.cli.terminal.Invocation;
import dev.sutler.server.settings.Home;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes commands on a socket in the home, which only the home's owner can enter. */
public final class CommandDaemon implements AutoCloseable {

  private static final Logger LOG = LoggerFactory.getLogger(CommandDaemon.class);

  private final ServerSocketChannel server;
  private final Function<Invocation, OptionalInt> commands;
  private final Set<DaemonCommand> running = ConcurrentHashMap.newKeySet();

  private CommandDaemon(ServerSocketChannel server, Function<Invocation, OptionalInt> commands) {
    this.server = server;
    this.commands = commands;
  }

  /**
   * Starts listening. Where that cannot be done, as in a home whose path is too long for a socket,
   * commands run in their own processes.
   *
   * @param commands runs a command and gives its exit status, or nothing to decline it
   */
  public static Optional<CommandDaemon> start(
      Home home, Function<Invocation, OptionalInt> commands) {
    try {
      Path socket = DaemonProtocol.socketIn(home);
      Files.deleteIfExists(socket);
      CommandDaemon daemon =
          new CommandDaemon(ServerSocketChannel.open(StandardProtocolFamily.UNIX), commands);
      try {
        daemon.server.bind(UnixDomainSocketAddress.of(socket));
      } catch (IOException e) {
        daemon.close();
        throw e;
      }
      background("command-daemon", daemon::accept);
      return Optional.of(daemon);
    } catch (IOException e) {
      LOG.info(
          "Commands will start more slowly, as this worker cannot host them: {}", e.toString());
      return Optional.empty();
    }
  }

  /** Hands each running command back to its own process, which takes it up. */
  @Override
  public void close() {
    try {
      server.close();
    } catch (IOException e) {
      LOG.debug("The socket did not close.", e);
    }
    running.forEach(DaemonCommand::abandon);
  }

  static void background(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
  }

  private void accept() {
    try {
      while (true) {
        SocketChannel client = server.accept();
        background("command", () -> serve(new DaemonCommand(new DaemonProtocol(client))));
      }
    } catch (IOException e) {
      LOG.debug("No more commands are taken: {}", e.toString());
      close();
    }
  }

  private void serve(DaemonCommand command) {
    running.add(command);
    try {
      command.run(commands);
    } finally {
      running.remove(command);
    }
  }
}
