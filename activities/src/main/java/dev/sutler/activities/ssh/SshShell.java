package dev.sutler.activities.ssh;

import dev.sutler.activities.provision.transport.Background;
import dev.sutler.activities.provision.transport.Login;
import dev.sutler.activities.provision.transport.Shell;
import dev.sutler.activities.provision.transport.Tail;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import org.apache.sshd.client.channel.ChannelExec;

/** A shell in one session of a connection. */
final class SshShell implements Shell {
  private static final Duration OPEN_LIMIT = Duration.ofSeconds(20);

  private final Link link;
  private final ChannelExec channel;
  private final Tail errors;

  private SshShell(Link link, ChannelExec channel, Tail errors) {
    this.link = link;
    this.channel = channel;
    this.errors = errors;
  }

  /** Starts a shell in room reserved on the link, which it gives back when it closes. */
  static SshShell start(Link link, String commandLine, boolean terminal) throws IOException {
    ChannelExec channel = link.session().createExecChannel(commandLine);
    Tail errors = new Tail();
    channel.setErr(errors);
    channel.setUsePty(terminal);
    channel.setAgentForwarding(link.forwardsAgent());
    try {
      channel.open().verify(OPEN_LIMIT);
    } catch (IOException e) {
      channel.close(true);
      if (e instanceof InterruptedIOException) {
        Thread.currentThread().interrupt();
      }
      throw e;
    }
    link.granted();
    channel.addCloseFutureListener(closed -> link.release());
    return new SshShell(link, channel, errors);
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
  public Login login() {
    return link;
  }

  @Override
  public void close() {
    Background.run(() -> channel.close(false));
  }
}
