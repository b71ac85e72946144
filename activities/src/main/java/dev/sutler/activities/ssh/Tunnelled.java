package dev.sutler.activities.ssh;

import dev.sutler.activities.provision.transport.UnreachableException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import org.apache.sshd.client.session.ClientSession;

/**
 * Starts a session over a pipe. The SSH library speaks only to sockets, so the pipe is put behind a
 * loopback port, which lets in that one session and closes.
 */
final class Tunnelled {

  private Tunnelled() {}

  static ClientSession connect(Pipe pipe, String user, Handshake handshake)
      throws UnreachableException {
    ClientSession session = null;
    try (ServerSocket door = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      door.setSoTimeout((int) Network.CONNECT_LIMIT.toMillis());
      session =
          SharedClient.connect(user, (InetSocketAddress) door.getLocalSocketAddress(), handshake);
      Socket near = door.accept();
      // Any user of this machine could have come first.
      while (!near.getRemoteSocketAddress().equals(session.getLocalAddress())) {
        near.close();
        near = door.accept();
      }
      Splice.join(Pipe.of(near), pipe);
      return session;
    } catch (IOException e) {
      Splice.close(pipe.ending());
      if (session != null) {
        session.close(true);
      }
      throw UnreachableException.notYet(
          "the worker cannot connect to itself on loopback: " + e.getMessage(),
          "Check the worker's limit on open files.");
    }
  }
}
