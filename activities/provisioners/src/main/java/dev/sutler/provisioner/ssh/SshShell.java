package dev.sutler.provisioner.ssh;

import dev.sutler.provisioner.transport.BackgroundThreads;
import dev.sutler.provisioner.transport.HostLogin;
import dev.sutler.provisioner.transport.Shell;
import dev.sutler.provisioner.transport.TailBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import org.apache.sshd.client.channel.ChannelExec;

/** A shell in one session of a connection. */
final class SshShell implements Shell {
  private static final Duration OPEN_LIMIT = Duration.ofSeconds(20);

  private final PooledConnection connection;
  private final ChannelExec channel;
  private final TailBuffer errors;
  private boolean ending;

  private SshShell(PooledConnection connection, ChannelExec channel, TailBuffer errors) {
    this.connection = connection;
    this.channel = channel;
    this.errors = errors;
  }

  /** Starts a shell in room reserved on the connection, which it gives back when it closes. */
  static SshShell start(PooledConnection connection, String commandLine, boolean terminal)
      throws IOException {
    ChannelExec channel = connection.session().createExecChannel(commandLine);
    TailBuffer errors = new TailBuffer();
    channel.setErr(errors);
    channel.setUsePty(terminal);
    channel.setAgentForwarding(connection.forwardsAgent());
    try {
      channel.open().verify(OPEN_LIMIT);
    } catch (IOException e) {
      channel.close(true);
      if (e instanceof InterruptedIOException) {
        Thread.currentThread().interrupt();
      }
      throw e;
    }
    connection.granted();
    SshShell shell = new SshShell(connection, channel, errors);
    channel.addCloseFutureListener(
        closed -> {
          shell.noteEnding();
          connection.ended();
        });
    return shell;
  }

  private synchronized void noteEnding() {
    if (!ending) {
      ending = true;
      connection.ending();
    }
  }

  @Override
  public OutputStream input() {
    return channel.getInvertedIn();
  }

  @Override
  public InputStream output() {
    return channel.getInvertedOut();
  }

  @Override
  public String errors() {
    return errors.text();
  }

  @Override
  public HostLogin login() {
    return connection;
  }

  @Override
  public void close() {
    noteEnding();
    BackgroundThreads.run(() -> channel.close(false));
  }
}
