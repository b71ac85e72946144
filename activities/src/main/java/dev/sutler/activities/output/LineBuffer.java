package dev.sutler.activities.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/**
 * Turns one stream of bytes into safe lines. It holds back an unfinished line, so a secret is found
 * however the stream was cut into chunks; a line too long to hold is broken where no secret is.
 */
public final class LineBuffer {

  private static final int LONGEST_LINE = 32 * 1024;

  private final Masker masker;

  /** One character for each byte, so that positions here are positions in the stream. */
  private final StringBuilder held = new StringBuilder();

  private long released;

  /** A buffer that goes on from a position that {@link #released} gave. */
  public LineBuffer(Masker masker, long position) {
    this.masker = masker;
    this.released = position;
  }

  /** How many bytes have been turned into lines. */
  public long released() {
    return released;
  }

  /** How many bytes have been taken. */
  public long taken() {
    return released + held.length();
  }

  /** Takes bytes, and gives the lines that they finish, each ended by a newline. */
  public String add(byte[] bytes, int offset, int length) {
    held.append(new String(bytes, offset, length, ISO_8859_1));
    String lines = release(endOfLastLine());
    return held.length() > LONGEST_LINE ? lines + release(safeBreak()) : lines;
  }

  /** Gives the last line, which has no newline of its own. */
  public String finish() {
    return release(held.length());
  }

  /** A carriage return ends a line of a progress bar, unless it may be the first half of CRLF. */
  private int endOfLastLine() {
    return Math.max(held.lastIndexOf("\n"), held.lastIndexOf("\r", held.length() - 2)) + 1;
  }

  /** The last place that is inside no character and no secret, nor one that has only begun. */
  private int safeBreak() {
    List<String> secrets = masker.asBytes();
    int end = held.length() - secrets.stream().mapToInt(String::length).max().orElse(1);
    if (end < LONGEST_LINE / 2) {
      return 0;
    }
    for (int back = 0; back < 3 && (held.charAt(end) & 0xC0) == 0x80; back++) {
      end--;
    }
    // Going back to where the secret begins leaves it whole, to be masked with the next piece.
    int safe = end;
    for (String secret : secrets) {
      int from = Math.max(0, end - secret.length() + 1);
      int start =
          held.substring(from, Math.min(held.length(), end + secret.length() - 1)).indexOf(secret);
      safe = start < 0 ? safe : Math.min(safe, from + start);
    }
    return safe;
  }

  private String release(int end) {
    if (end == 0) {
      return "";
    }
    String text = masker.safe(new String(held.substring(0, end).getBytes(ISO_8859_1), UTF_8));
    held.delete(0, end);
    released += end;
    return text.endsWith("\n") ? text : text + "\n";
  }
}
