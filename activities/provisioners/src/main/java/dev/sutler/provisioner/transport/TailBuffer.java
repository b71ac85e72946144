package dev.sutler.provisioner.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;

/** Keeps the end of what is written to it, to be quoted in an error. Safe for many threads. */
public final class TailBuffer extends OutputStream {
  private final byte[] kept = new byte[400];
  private int size;

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    int taken = Math.min(length, kept.length);
    int staying = Math.min(size, kept.length - taken);
    System.arraycopy(kept, size - staying, kept, 0, staying);
    System.arraycopy(bytes, offset + length - taken, kept, staying, taken);
    size = staying + taken;
  }

  /** Forgets what was written so far. */
  public synchronized void clear() {
    size = 0;
  }

  /** The text as one line, without the control characters that could drive a terminal. */
  public synchronized String text() {
    return new String(kept, 0, size, UTF_8).replaceAll("[\\p{Cc}\\s]+", " ").strip();
  }
}
