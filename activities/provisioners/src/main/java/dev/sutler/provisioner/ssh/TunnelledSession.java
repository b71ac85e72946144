package dev.sutler.provisioner.ssh;

import dev.sutler.provisioner.ssh.tunnel.DuplexStream;
import dev.sutler.provisioner.transport.TcpConnector;
import dev.sutler.provisioner.transport.UnreachableException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import org.apache.hc.core5.io.Closer;
import org.apache.sshd.client.session.ClientSession;

/**
 * Starts a session over a pipe. The SSH library speaks only to sockets, so the pipe is put behind a
 * loopback port, which lets in that one session and closes.
 */
final class TunnelledSession {

  private TunnelledSession() {}

  static ClientSession connect(DuplexStream pipe, String user, SshHandshake handshake)
      throws UnreachableException {
    ClientSession session = null;
    try (ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      listener.setSoTimeout((int) TcpConnector.CONNECT_LIMIT.toMillis());
      session =
          SharedSshClient.connect(
              user, (InetSocketAddress) listener.getLocalSocketAddress(), handshake);
      Socket near = listener.accept();
      // Any user of this machine could have come first.
      while (!near.getRemoteSocketAddress().equals(session.getLocalAddress())) {
        near.close();
        near = listener.accept();
      }
      DuplexStream.of(near).join(pipe);
      return session;
    } catch (IOException e) {
      Closer.closeQuietly(pipe.ending());
      if (session != null) {
        session.close(true);
      }
      throw UnreachableException.notYet(
          "the worker cannot connect to itself on loopback: " + e.getMessage(),
          "Check the worker's limit on open files.");
    }
  }
}
