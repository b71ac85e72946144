package dev.sutler.base.masking;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.BitSet;
import java.util.List;

/** The ways in which programs disguise some characters of a text, and leave the others. */
enum Escapes {
  /** JSON, string literals, and a shell's {@code $'...'} and {@code printf %q}. */
  BACKSLASH('\\', '\\'),
  /** A URL. */
  PERCENT('%', '%'),
  /** A URL's query, in which a plus is a space. */
  FORM('+', '%'),
  /** A quote within quotes, as {@code set -x}, PowerShell and YAML write it. */
  QUOTE('\'', '\''),
  /** A colour, which a highlighter may put in the middle of a secret. */
  COLOUR('\033', '\033');

  private static final List<String> QUOTES = List.of("'\\''", "'\"'\"'", "''");
  private static final String NAMED = "abeEfnrtv";
  private static final String MEANT = "\007\b\033\033\f\n\r\t\013";
  private static final int LONGEST_COLOUR = 32;
  private static final int UNICODE_ESCAPE = 6;

  /** A text without this has nothing to be undone. */
  private final char sign;

  private final char otherSign;

  Escapes(char sign, char otherSign) {
    this.sign = sign;
    this.otherSign = otherSign;
  }

  /** Sets each position of the text that belongs to a secret once the escapes are undone. */
  void find(byte[] text, int length, SecretIndex secrets, BitSet found) {
    Plain plain = new Plain(text, length);
    for (int at = 0; at < length; ) {
      boolean signed = text[at] == sign || text[at] == otherSign;
      at = signed ? undo(plain, at) : plain.put(text[at], at, at + 1);
    }
    secrets.find(
        plain.bytes, plain.size, (start, end) -> found.set(plain.from[start], plain.to[end - 1]));
  }

  /** Whether a text that has these characters may have such escapes. */
  boolean mayBeIn(String text) {
    return text.indexOf(sign) >= 0;
  }

  /** Reads what begins with a sign, and returns its end. */
  private int undo(Plain plain, int at) {
    return switch (this) {
      case BACKSLASH -> backslash(plain, at);
      case PERCENT, FORM -> percent(plain, at);
      case QUOTE -> quote(plain, at);
      case COLOUR -> colour(plain, at);
    };
  }

  private static int backslash(Plain plain, int at) {
    int next = plain.at(at + 1);
    int unit = next == 'u' ? plain.number(at + 2, 4, 16) : -1;
    if (unit >= 0) {
      int end = at + UNICODE_ESCAPE;
      int low = plain.has(end, "\\u") ? plain.number(end + 2, 4, 16) : -1;
      if (Character.isSurrogatePair((char) unit, (char) low)) {
        unit = Character.toCodePoint((char) unit, (char) low);
        end += UNICODE_ESCAPE;
      }
      for (byte part : Character.toString(unit).getBytes(UTF_8)) {
        plain.put(part, at, end);
      }
      return end;
    }
    int code = next == 'x' ? plain.number(at + 2, 2, 16) : plain.number(at + 1, 3, 8);
    if (code >= 0) {
      return plain.put(code, at, at + 4);
    }
    int named = NAMED.indexOf(next);
    return next < 0 ? at + 1 : plain.put(named < 0 ? next : MEANT.charAt(named), at, at + 2);
  }

  private static int percent(Plain plain, int at) {
    if (plain.at(at) == '+') {
      return plain.put(' ', at, at + 1);
    }
    int code = plain.number(at + 1, 2, 16);
    return code < 0 ? plain.put('%', at, at + 1) : plain.put(code, at, at + 3);
  }

  private static int quote(Plain plain, int at) {
    // An opening quote may come just before an escaped one.
    boolean opening = plain.has(at + 1, "'\\''") || plain.has(at + 1, "'\"'\"'");
    for (String quote : QUOTES) {
      if (!opening && plain.has(at, quote)) {
        return plain.put('\'', at, at + quote.length());
      }
    }
    return plain.put('\'', at, at + 1);
  }

  private static int colour(Plain plain, int at) {
    for (int end = at + 2; plain.at(at + 1) == '[' && end < at + LONGEST_COLOUR; end++) {
      if (plain.at(end) >= '@') {
        return end + 1;
      }
    }
    return at + 1;
  }

  /** A text as it is being undone, with the place that each byte came from. */
  private static final class Plain {
    private final byte[] text;
    private final byte[] bytes;
    private final int[] from;
    private final int[] to;
    private int size;

    Plain(byte[] text, int length) {
      this.text = text;
      this.bytes = new byte[length];
      this.from = new int[length];
      this.to = new int[length];
    }

    int put(int value, int start, int end) {
      bytes[size] = (byte) value;
      from[size] = start;
      to[size++] = end;
      return end;
    }

    /** Negative past the end. */
    int at(int place) {
      return place < bytes.length ? text[place] & 0xFF : -1;
    }

    boolean has(int place, String word) {
      for (int i = 0; i < word.length(); i++) {
        if (at(place + i) != word.charAt(i)) {
          return false;
        }
      }
      return true;
    }

    /** Negative unless there are that many digits. */
    int number(int place, int digits, int radix) {
      int number = 0;
      for (int i = 0; i < digits && number >= 0; i++) {
        int digit = Character.digit(at(place + i), radix);
        number = digit < 0 ? -1 : number * radix + digit;
      }
      return number;
    }
  }
}
