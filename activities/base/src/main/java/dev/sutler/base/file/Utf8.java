package dev.sutler.base.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** UTF-8 as people save it: some editors put a byte order mark first. */
public final class Utf8 {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private Utf8() {}

  /**
   * A file of which every character counts, such as a password, less the mark at its start.
   *
   * @throws CharacterCodingException if it is not UTF-8
   */
  public static String read(Path file) throws IOException {
    return Files.readString(file).replaceFirst("^" + BYTE_ORDER_MARK, "");
  }

  /** Text that will be parsed, in which bytes that are not UTF-8 are left to the parser. */
  public static String decode(byte[] bytes) {
    return withoutByteOrderMarks(new String(bytes, UTF_8));
  }

  /** Text that was joined from several files has a mark wherever one of them began. */
  public static String withoutByteOrderMarks(String text) {
    return text.replace(BYTE_ORDER_MARK, "");
  }
}
