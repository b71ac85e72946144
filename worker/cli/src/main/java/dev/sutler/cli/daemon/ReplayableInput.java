package dev.sutler.cli.daemon;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The user's input, kept as it is passed to a daemon, so that an answer is not lost with the
 * daemon.
 */
final class ReplayableInput {

  private static final int CHUNK = 8192;

  private final InputStream source;
  private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
  private @Nullable Thread reader;

  ReplayableInput(InputStream source) {
    this.source = source;
  }

  /** Reads once, and hands over the bytes; none at the end of the input. */
  void readInBackground(Consumer<byte[]> consumer) {
    reader = new Thread(() -> consumer.accept(readChunk()), "input");
    reader.setDaemon(true);
    reader.start();
  }

  void forget() {
    kept.reset();
  }

  /** The input from the start of what was kept. */
  InputStream replay() {
    Thread pending = reader;
    if (pending == null) {
      return source;
    }
    InputStream earlier =
        new InputStream() {
          private @Nullable InputStream bytes;

          @Override
          public int read() throws IOException {
            return once().read();
          }

          @Override
          public int read(byte[] into, int offset, int length) throws IOException {
            return once().read(into, offset, length);
          }

          /** A read that is under way cannot be called off, so what it gets comes first. */
          private InputStream once() throws IOException {
            if (bytes == null) {
              try {
                pending.join();
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IOException(e);
              }
              bytes = new ByteArrayInputStream(kept.toByteArray());
            }
            return bytes;
          }
        };
    return new SequenceInputStream(earlier, source);
  }

  private byte[] readChunk() {
    byte[] bytes = new byte[CHUNK];
    try {
      int count = Math.max(0, source.read(bytes));
      kept.write(bytes, 0, count);
      return Arrays.copyOf(bytes, count);
    } catch (IOException closed) {
      return new byte[0];
    }
  }
}
