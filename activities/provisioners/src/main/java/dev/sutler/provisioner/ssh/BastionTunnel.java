package dev.sutler.provisioner.ssh;

import dev.sutler.provisioner.ssh.tunnel.DuplexStream;
import dev.sutler.provisioner.transport.TcpConnector;
import dev.sutler.provisioner.transport.UnreachableException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.apache.sshd.client.channel.ChannelDirectTcpip;
import org.apache.sshd.client.future.OpenFuture;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.channel.exception.SshChannelOpenException;
import org.apache.sshd.common.util.net.SshdSocketAddress;

/** Has a bastion connect to a host. The bastion resolves the host's name. */
final class BastionTunnel {
  private static final Duration OPEN_LIMIT = Duration.ofSeconds(10);
  private static final String CHECK_NETWORK =
      "Check that the machine has booted, that the address and port are right, and that it can be"
          + " reached from the bastion, with no firewall between them.";

  private BastionTunnel() {}

  /**
   * Opens a tunnel in room reserved on the bastion's connection, which it gives back when it ends.
   */
  static DuplexStream open(PooledConnection bastion, String host, int port)
      throws UnreachableException {
    ChannelDirectTcpip channel;
    try {
      channel =
          bastion
              .session()
              .createDirectTcpipChannel(
                  SshdSocketAddress.LOCALHOST_ADDRESS, new SshdSocketAddress(host, port));
    } catch (IOException | IllegalStateException e) {
      bastion.retire();
      bastion.release();
      throw failure(e);
    }
    channel.addCloseFutureListener(closed -> bastion.release());
    try {
      OpenFuture opening = channel.open();
      if (!opening.await(OPEN_LIMIT)) {
        // The bastion goes on trying, and a channel cannot be closed before it has answered.
        opening.addListener(late -> channel.close(!late.isOpened()));
        throw failure(new SocketTimeoutException());
      }
      if (!opening.isOpened()) {
        throw new IOException(opening.getException());
      }
      return new DuplexStream(
          channel.getInvertedOut(), channel.getInvertedIn(), () -> channel.close(false));
    } catch (UnreachableException e) {
      throw e;
    } catch (IOException e) {
      channel.close(true);
      throw failure(e);
    }
  }

  private static UnreachableException failure(Exception failure) {
    if (failure.getCause() instanceof SshChannelOpenException refusal
        && refusal.getReasonCode() == SshConstants.SSH_OPEN_ADMINISTRATIVELY_PROHIBITED) {
      return UnreachableException.notYet(
          "the bastion does not allow forwarding to the host",
          "Check AllowTcpForwarding and PermitOpen there, and the restrictions of its user's key.");
    }
    return UnreachableException.notYet(
        "from the bastion: " + TcpConnector.cause(failure), CHECK_NETWORK);
  }
}
