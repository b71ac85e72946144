package dev.sutler.language.parser;

import dev.sutler.language.diagnostic.DiagnosticsException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;

/** Turns the bytes of a source file into text. */
public final class SourceText {
  /** The most bytes that one source file may hold. */
  public static final int MAX_BYTES = 32 * 1024 * 1024;

  /**
   * Stands for bytes that are not UTF-8. Comments may hold them, so it is the lexer that objects.
   */
  static final char UNDECODABLE = '\uFFFF';

  private SourceText() {}

  /**
   * Reads UTF-8, with or without a byte order mark.
   *
   * @throws DiagnosticsException if the file is too large, or is UTF-16 or UTF-32
   */
  public static String decode(String name, byte[] bytes) {
    requireSize(name, bytes.length);
    if (hasWideEncoding(bytes)) {
      throw DiagnosticsException.error(
          "invalid-encoding",
          "Wrong text encoding",
          name + " is saved as UTF-16 or UTF-32. Save it as UTF-8.",
          null);
    }
    CharBuffer text = CharBuffer.allocate(bytes.length);
    StandardCharsets.UTF_8
        .newDecoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .replaceWith(String.valueOf(UNDECODABLE))
        .decode(ByteBuffer.wrap(bytes), text, true);
    return text.flip().toString();
  }

  static void requireSize(String name, int size) {
    if (size > MAX_BYTES) {
      throw DiagnosticsException.error(
          "limit-exceeded",
          "File too large",
          "%s is larger than %d MiB. Split it.".formatted(name, MAX_BYTES >> 20),
          null);
    }
  }

  private static boolean hasWideEncoding(byte[] bytes) {
    if (bytes.length < 2) {
      return false;
    }
    int mark = ByteBuffer.wrap(bytes).getChar();
    return mark == 0xFFFE || mark == 0xFEFF || bytes[0] == 0 || bytes[1] == 0;
  }
}
