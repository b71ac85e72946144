package dev.sutler.language.function;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/** The engine lacks the escapes {@code \L} and {@code \P}, which {@code yamlencode} writes. */
final class YamlEscapes {
  private static final Pattern LACKING = Pattern.compile("\\\\[LP]");
  private static final Pattern ESCAPE = Pattern.compile("\\\\.");
  private static final Map<String, String> NUMERIC =
      Map.of("\\L", "\\" + "u2028", "\\P", "\\" + "u2029");

  private YamlEscapes() {}

  /**
   * Spells them by number. A first reading, with another escape in their place, finds the quotes.
   */
  static String widen(String text, LoadSettings settings) {
    if (!LACKING.matcher(text).find()) {
      return text;
    }
    int[] points = text.codePoints().toArray();
    StringBuilder widened = new StringBuilder();
    int done = 0;
    for (Event event : new Parse(settings).parseString(LACKING.matcher(text).replaceAll("\\\\N"))) {
      if (event instanceof ScalarEvent scalar
          && scalar.getScalarStyle() == ScalarStyle.DOUBLE_QUOTED) {
        int start = event.getStartMark().orElseThrow().getIndex();
        int end = event.getEndMark().orElseThrow().getIndex();
        widened.append(new String(points, done, start - done));
        widened.append(
            ESCAPE
                .matcher(new String(points, start, end - start))
                .replaceAll(
                    found ->
                        Matcher.quoteReplacement(
                            NUMERIC.getOrDefault(found.group(), found.group()))));
        done = end;
      }
    }
    return widened.append(new String(points, done, points.length - done)).toString();
  }
}
