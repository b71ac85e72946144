package dev.sutler.cli.terminal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lines that stay below all else that is printed. The cursor rests on an empty line above them, so
 * erasing them takes no count of lines, which a resize or an echoed key would make wrong.
 */
public final class Footer {
  /** Takes a footer off the screen, whichever process drew it. */
  public static final String ERASE_BELOW = "\u001b[J";

  private static final String NO_WRAPPING = "\u001b[?7l";
  private static final String WRAPPING = "\u001b[?7h";

  private Footer() {}

  /** One line of a footer. */
  public record Line(@Nullable TextStyle style, String text) {}

  /**
   * What replaces the footer on the screen with the text, which is whole lines, and a new footer.
   */
  static String redraw(List<String> before, String text, List<String> after) {
    String erasing = before.isEmpty() ? "" : "\r" + ERASE_BELOW;
    return after.isEmpty()
        ? erasing + text
        : erasing
            + text
            + NO_WRAPPING
            + "\n"
            + String.join("\n", after)
            + WRAPPING
            + "\r\u001b["
            + after.size()
            + "A";
  }
}
