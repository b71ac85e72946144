package dev.sutler.provisioner.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/**
 * Parts a stream into plain bytes and the lines that the shell function {@code say} put among them,
 * wherever the stream is cut.
 */
public final class MessageScanner {

  /** Takes the parts in their order. */
  public interface Listener {
    void bytes(byte[] bytes, int offset, int length);

    void line(String text);
  }

  private static final int LONGEST_LINE = 16 * 1024;

  private final byte[] mark;
  private final Listener listener;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();

  /** How many bytes of the mark the stream so far ends with. They are held back. */
  private int matched;

  public MessageScanner(String mark, Listener listener) {
    this.mark = ("\036" + mark + " ").getBytes(UTF_8);
    this.listener = listener;
  }

  public void accept(byte[] bytes, int offset, int length) {
    int end = offset + length;
    int next = offset;
    while (next < end) {
      if (matched == mark.length) {
        extendLine(bytes[next++]);
      } else if (bytes[next] == mark[matched]) {
        matched++;
        next++;
      } else if (matched > 0) {
        // The mark's first byte occurs in it only once, so no match starts inside a failed one.
        listener.bytes(mark, 0, matched);
        matched = 0;
      } else {
        int start = next;
        while (next < end && bytes[next] != mark[0]) {
          next++;
        }
        listener.bytes(bytes, start, next - start);
      }
    }
  }

  private void extendLine(byte value) {
    if (value == '\n') {
      String text = line.toString(UTF_8).strip();
      line.reset();
      matched = 0;
      listener.line(text);
    } else if (line.size() < LONGEST_LINE) {
      line.write(value);
    }
  }
}
