package dev.sutler.cli.terminal;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;

/** Measures and fits text by the cells that it takes on a terminal. */
public final class TextWidth {
  private static final String GAP = "...";
  private static final int FIRST_COMBINING = 0x300;

  private TextWidth() {}

  public static int width(String text) {
    return text.codePoints().map(TextWidth::widthOf).sum();
  }

  /** The text with spaces after it, up to the width. */
  public static String padded(String text, int width) {
    return text + " ".repeat(Math.max(0, width - width(text)));
  }

  /** As much of the text's start as fits. */
  public static String start(String text, int width) {
    int end = 0;
    for (int left = width; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
      left -= widthOf(text.codePointAt(end));
      if (left < 0) {
        break;
      }
    }
    return text.substring(0, end);
  }

  /**
   * Leaves out the middle of text that is too wide. More of the end stays, where addresses differ.
   */
  public static String shortened(String text, int width) {
    if (width(text) <= width) {
      return text;
    }
    String head = start(start(text, (width - GAP.length()) / 3) + GAP, width);
    int begin = text.length();
    for (int left = width - width(head); begin > 0; begin = text.offsetByCodePoints(begin, -1)) {
      left -= widthOf(text.codePointBefore(begin));
      if (left < 0) {
        break;
      }
    }
    return head + text.substring(begin);
  }

  private static int widthOf(int character) {
    if (character < FIRST_COMBINING) {
      return 1;
    }
    int type = Character.getType(character);
    if (type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT) {
      return 0;
    }
    int width = UCharacter.getIntPropertyValue(character, UProperty.EAST_ASIAN_WIDTH);
    return width == UCharacter.EastAsianWidth.WIDE || width == UCharacter.EastAsianWidth.FULLWIDTH
        ? 2
        : 1;
  }
}
