package dev.sutler.language.syntax;

/** The rules for names: Unicode's, with a leading underscore and inner dashes allowed as well. */
public final class Identifiers {
  private Identifiers() {}

  public static boolean isValid(String name) {
    return !name.isEmpty() && end(name, 0) == name.length();
  }

  /** Where the name that starts at {@code start} ends; {@code start} itself if there is none. */
  public static int end(String text, int start) {
    int position = start;
    while (position < text.length()) {
      int point = text.codePointAt(position);
      if (!(position == start ? starts(point) : continues(point))) {
        break;
      }
      position += Character.charCount(point);
    }
    return position;
  }

  private static boolean starts(int point) {
    return point == '_' || Character.isUnicodeIdentifierStart(point);
  }

  private static boolean continues(int point) {
    return point == '-'
        || (Character.isUnicodeIdentifierPart(point) && !Character.isIdentifierIgnorable(point));
  }
}
