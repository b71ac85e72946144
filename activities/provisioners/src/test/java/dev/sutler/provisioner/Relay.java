package dev.sutler.provisioner;

import dev.sutler.provisioner.transport.BackgroundThreads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** A network between the worker and a loopback port, which can be cut. */
final class Relay implements AutoCloseable {
  final AtomicInteger connections = new AtomicInteger();

  /** While set, each new connection is closed at once. */
  volatile boolean blocked;

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();

  Relay(int target) throws IOException {
    BackgroundThreads.call(
        () -> {
          while (true) {
            Socket near = listener.accept();
            if (blocked) {
              near.close();
              continue;
            }
            Socket far = new Socket(listener.getInetAddress(), target);
            connections.incrementAndGet();
            carry(near, far);
            carry(far, near);
          }
        });
  }

  private void carry(Socket from, Socket to) throws IOException {
    sockets.add(from);
    from.setTcpNoDelay(true);
    BackgroundThreads.call(
        () -> {
          try (to) {
            return from.getInputStream().transferTo(to.getOutputStream());
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  void cut() throws IOException {
    for (Socket socket; (socket = sockets.poll()) != null; ) {
      socket.close();
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
  }
}
