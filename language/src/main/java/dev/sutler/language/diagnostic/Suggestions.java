package dev.sutler.language.diagnostic;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that a misspelt one was meant to be. */
public final class Suggestions {
  /** How many candidates are looked at, so that many mistakes among many names stay quick. */
  public static final int MAX_CANDIDATES = 2000;

  private static final int MAX_EDITS = 2;
  private static final int MAX_NAME_LENGTH = 100;

  private Suggestions() {}

  /** A sentence with a leading space, to append to a detail, or "" if no candidate is close. */
  public static String didYouMean(String given, Collection<String> candidates) {
    return closest(given, candidates).map(name -> " Did you mean \"" + name + "\"?").orElse("");
  }

  /** The first of the candidates that are fewest edits away, and no more than two. */
  public static Optional<String> closest(String given, Collection<String> candidates) {
    if (given.length() > MAX_NAME_LENGTH) {
      return Optional.empty();
    }
    int allowed = Math.min(MAX_EDITS, given.length() - 1);
    return candidates.stream()
        .limit(MAX_CANDIDATES)
        .filter(name -> Math.abs(name.length() - given.length()) <= allowed)
        .filter(name -> !name.equals(given) && distance(given, name) <= allowed)
        .min(Comparator.comparingInt(name -> distance(given, name)));
  }

  private static int distance(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= to.length(); j++) {
        int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
