package dev.sutler.provisioner.winrm;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Output on its way from the thread that receives it to the one that reads it. While it is full
 * nothing is asked of the host, which makes the command wait.
 */
final class CommandOutput extends InputStream {
  private static final int FULL = 1 << 20;

  private final Deque<ByteBuffer> pieces = new ArrayDeque<>();
  private int size;
  private boolean ended;
  private @Nullable IOException failure;

  /** Adds a piece, and waits until there is room for another. */
  synchronized void add(byte[] piece) throws InterruptedException {
    if (piece.length > 0 && !ended) {
      pieces.add(ByteBuffer.wrap(piece));
      size += piece.length;
      notifyAll();
    }
    while (size >= FULL && !ended) {
      wait();
    }
  }

  /** What follows the pieces so far: the end of file, or a failure. The first call counts. */
  synchronized void end(@Nullable IOException cause) {
    if (!ended) {
      ended = true;
      failure = cause;
      notifyAll();
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public synchronized int read(byte[] into, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, into.length);
    if (length == 0) {
      return 0;
    }
    try {
      while (pieces.isEmpty() && !ended) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the wait for output was interrupted");
    }
    ByteBuffer piece = pieces.peek();
    if (piece == null) {
      if (failure != null) {
        throw new IOException(failure.getMessage(), failure);
      }
      return -1;
    }
    int taken = Math.min(length, piece.remaining());
    piece.get(into, offset, taken);
    if (!piece.hasRemaining()) {
      pieces.remove();
    }
    size -= taken;
    notifyAll();
    return taken;
  }

  @Override
  public synchronized int available() {
    return size;
  }
}
