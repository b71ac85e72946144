package dev.sutler.base.text;

import java.util.List;

/** Patterns in which {@code *} stands for any text, and every other character for itself. */
public final class Wildcard {
  private Wildcard() {}

  /** Whether the whole of the name fits the pattern. It never backtracks. */
  public static boolean matches(String pattern, String name) {
    List<String> parts = List.of(pattern.split("\\*", -1));
    if (parts.size() == 1) {
      return pattern.equals(name);
    }
    if (!name.startsWith(parts.get(0))) {
      return false;
    }
    int from = parts.get(0).length();
    for (String part : parts.subList(1, parts.size() - 1)) {
      int found = name.indexOf(part, from);
      if (found < 0) {
        return false;
      }
      from = found + part.length();
    }
    return name.substring(from).endsWith(parts.get(parts.size() - 1));
  }
}
