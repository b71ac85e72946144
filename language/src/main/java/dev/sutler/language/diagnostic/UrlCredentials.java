package dev.sutler.language.diagnostic;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hides the credentials that a line of source has in its URLs, such as a module's. */
public final class UrlCredentials {
  private static final Pattern WORD = Pattern.compile("[^\\s\"']++");
  private static final Pattern USER = Pattern.compile("(?<=://)[^/?]+(?=@)");
  private static final Pattern PARAMETER =
      Pattern.compile("[?&](?!(?:ref|depth|archive|checksum)=)[\\w.%-]++=(?!=)([^&]*+)");

  private UrlCredentials() {}

  /**
   * The line with a star for each character of a URL's user part, and of most of its query, so that
   * columns stay true. A part with an interpolation is left, as the mistake may be in that.
   */
  public static String hiddenIn(String line) {
    StringBuilder shown = new StringBuilder(line);
    Matcher word = WORD.matcher(line);
    while (word.find()) {
      int slash = word.group().indexOf('/');
      if (slash >= 0) {
        hide(shown, USER.matcher(line).region(word.start(), word.end()), 0);
        hide(shown, PARAMETER.matcher(line).region(word.start() + slash, word.end()), 1);
      }
    }
    return shown.toString();
  }

  private static void hide(StringBuilder line, Matcher matcher, int group) {
    while (matcher.find()) {
      String part = matcher.group(group);
      if (!part.contains("${")) {
        line.replace(matcher.start(group), matcher.end(group), "*".repeat(part.length()));
      }
    }
  }
}
