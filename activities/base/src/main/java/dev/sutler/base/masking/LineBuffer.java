package dev.sutler.base.masking;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;

/**
 * Turns one stream of bytes into safe lines. It holds back an unfinished line, and lines of wrapped
 * digits, so a secret is found however the stream was cut into chunks. What is too long to hold is
 * broken where no secret is.
 */
public final class LineBuffer {
  private static final int LONGEST_LINE = 32 * 1024;

  /** More bytes than a segment of a secret takes in any encoding. */
  private static final int REACH = 8 * SecretIndex.SEGMENT;

  private static final int LONGEST_CHARACTER = 4;

  private final Masker masker;
  private byte[] held = new byte[0];
  private int size;

  /** What is hidden of the held bytes, as the rest of a secret that has been broken. */
  private BitSet carried = new BitSet();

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
    return released + size;
  }

  /** Takes bytes, and gives the lines that they finish, each ended by a newline. */
  public String add(byte[] bytes, int offset, int length) {
    if (size + length > held.length) {
      held = Arrays.copyOf(held, Math.max(size + length, 2 * size));
    }
    System.arraycopy(bytes, offset, held, size, length);
    size += length;
    String lines = releaseTo(endOfLines(Math.max(0, size - length - 1)));
    boolean wrapped = size > 2 * REACH && lineStart(size - REACH) > 0;
    return wrapped || size > LONGEST_LINE ? lines + releaseMost(wrapped) : lines;
  }

  /** Gives all that is held, though its last line may have no newline of its own. */
  public String finish() {
    return releaseTo(size);
  }

  /** The end of the last line, among the new bytes, from which no secret goes on into the next. */
  private int endOfLines(int firstNew) {
    for (int at = size - 1; at >= firstNew; at--) {
      // A carriage return ends a line of a progress bar, unless it may be the first half of CRLF.
      if (held[at] == '\n' ? !wrapsAt(at) : held[at] == '\r' && isAlone(at)) {
        return at + 1;
      }
    }
    return 0;
  }

  private boolean isAlone(int carriageReturn) {
    return carriageReturn + 1 < size && held[carriageReturn + 1] != '\n';
  }

  private boolean wrapsAt(int newline) {
    return !masker.isEmpty()
        && (ByteEncodings.BASE64.wrapsAt(held, newline)
            || ByteEncodings.HEX.wrapsAt(held, newline));
  }

  /** Keeps enough to recognize a secret that has only begun. */
  private String releaseMost(boolean wrapped) {
    BitSet hidden = find(size);
    IntUnaryOperator place = wrapped ? this::lineStart : this::characterStart;
    int last = place.applyAsInt(size - REACH);
    int end = last;
    // A buffer that resumes knows nothing of what was carried, so a secret stays whole if it can.
    while (end > 0 && hidden.get(end - 1) && hidden.get(end)) {
      end = place.applyAsInt(end - 1);
    }
    return release(end == 0 && size > LONGEST_LINE ? last : end, hidden);
  }

  /** The start of the line that has this position, or zero if that is not near. */
  private int lineStart(int position) {
    for (int at = position; at > Math.max(0, position - REACH); at--) {
      if (held[at - 1] == '\n') {
        return at;
      }
    }
    return 0;
  }

  private int characterStart(int position) {
    int at = position;
    while (at > Math.max(0, position - LONGEST_CHARACTER + 1) && (held[at] & 0xC0) == 0x80) {
      at--;
    }
    return at;
  }

  private BitSet find(int end) {
    BitSet hidden = masker.find(held, end);
    hidden.or(carried);
    return hidden;
  }

  private String releaseTo(int end) {
    return end == 0 ? "" : release(end, find(end));
  }

  private String release(int end, BitSet hidden) {
    if (end == 0) {
      return "";
    }
    String text = masker.cleaned(Masker.masked(held, end, hidden));
    carried = hidden.get(end, size);
    size -= end;
    System.arraycopy(held, end, held, 0, size);
    released += end;
    return text.endsWith("\n") ? text : text + "\n";
  }
}
