package dev.sutler.language.function.format;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import dev.sutler.language.value.Text;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Characters as a reader counts them: an emoji with its modifiers is one, and so is CR LF. */
public final class Graphemes {
  private final String text;

  /** Where each character starts, and then the end; null when each char is one. */
  private final int @Nullable [] bounds;

  public Graphemes(String text) {
    this.text = text;
    bounds =
        !Text.isAscii(text)
            ? Unicode.bounds(text)
            : text.contains("\r\n") ? asciiBounds(text) : null;
  }

  public int count() {
    return bounds == null ? text.length() : bounds.length - 1;
  }

  public String slice(int from, int to) {
    return bounds == null ? text.substring(from, to) : text.substring(bounds[from], bounds[to]);
  }

  private static int[] asciiBounds(String text) {
    return IntStream.rangeClosed(0, text.length())
        .filter(at -> !text.startsWith("\r\n", at - 1))
        .toArray();
  }

  /** Apart, so that ASCII text never loads ICU. */
  private static final class Unicode {
    static int[] bounds(String text) {
      BreakIterator breaks = BreakIterator.getCharacterInstance(ULocale.ROOT);
      breaks.setText(text);
      return IntStream.iterate(breaks.first(), at -> at != BreakIterator.DONE, at -> breaks.next())
          .toArray();
    }
  }
}
