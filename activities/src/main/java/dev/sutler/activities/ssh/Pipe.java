package dev.sutler.activities.ssh;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;

/** Both directions of a stream of bytes, and what ends them. */
record Pipe(InputStream in, OutputStream out, Closeable ending) {

  static Pipe of(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    return new Pipe(socket.getInputStream(), socket.getOutputStream(), socket);
  }

  /** The JDK's own streams of one channel cannot read and write at the same time. */
  static Pipe of(SocketChannel socket) {
    ByteChannel plain =
        new ByteChannel() {
          @Override
          public int read(ByteBuffer into) throws IOException {
            return socket.read(into);
          }

          @Override
          public int write(ByteBuffer from) throws IOException {
            return socket.write(from);
          }

          @Override
          public boolean isOpen() {
            return socket.isOpen();
          }

          @Override
          public void close() throws IOException {
            socket.close();
          }
        };
    return new Pipe(Channels.newInputStream(plain), Channels.newOutputStream(plain), socket);
  }
}
