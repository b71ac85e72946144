package dev.sutler.provisioner.ssh.tunnel;

import dev.sutler.provisioner.transport.BackgroundThreads;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import org.apache.hc.core5.io.Closer;

/** Both directions of a stream of bytes, and what ends them. */
public record DuplexStream(InputStream in, OutputStream out, Closeable ending) {

  public static DuplexStream of(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    return new DuplexStream(socket.getInputStream(), socket.getOutputStream(), socket);
  }

  /** Copies between the two until either ends, and then ends both. */
  public void join(DuplexStream other) {
    BackgroundThreads.run(() -> copyTo(other));
    BackgroundThreads.run(() -> other.copyTo(this));
  }

  private void copyTo(DuplexStream to) {
    byte[] buffer = new byte[32 * 1024];
    try {
      for (int count; (count = in.read(buffer)) >= 0; ) {
        to.out.write(buffer, 0, count);
        to.out.flush();
      }
    } catch (IOException | IllegalStateException e) {
      // Whoever is at the ends learns of a break by the closing.
    } finally {
      Closer.closeQuietly(ending);
      Closer.closeQuietly(to.ending);
    }
  }
}
