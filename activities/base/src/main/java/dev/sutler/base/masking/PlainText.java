package dev.sutler.base.masking;

import java.util.regex.Pattern;

/** Takes out of a text all that could drive a terminal. */
public final class PlainText {

  /** Colours, cursor movements and window titles, which would leave litter if only ESC went. */
  private static final Pattern SEQUENCE =
      Pattern.compile(
          "\\e(?:\\[[0-?]{0,64}[ -/]{0,8}[@-~]|\\][^\\a\\e\\n]{0,512}(?:\\a|\\e\\\\)|[ -/]{0,2}[0-~])");

  private PlainText() {}

  public static String of(String text) {
    if (isPlain(text)) {
      return text;
    }
    String lines = SEQUENCE.matcher(text).replaceAll("").replace("\r\n", "\n").replace('\r', '\n');
    StringBuilder plain = new StringBuilder(lines.length());
    lines
        .chars()
        .filter(character -> !isControl(character))
        .forEach(character -> plain.append((char) character));
    return plain.toString();
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if ((character < ' ' || character > '~') && isControl(character)) {
        return false;
      }
    }
    return true;
  }

  /** Controls but newline and tab, and the characters that reorder the text around them. */
  private static boolean isControl(int character) {
    return (Character.isISOControl(character) && character != '\n' && character != '\t')
        || character == 0x061C
        || character == 0x200E
        || character == 0x200F
        || (character >= 0x202A && character <= 0x202E)
        || (character >= 0x2066 && character <= 0x2069);
  }
}
