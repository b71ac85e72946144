package dev.sutler.activities.output;

import java.util.BitSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * A growing set of texts, searched in time that does not grow with it: a stack of ten thousand
 * instances may have as many keys. Safe for many threads.
 */
final class SecretIndex {

  /** No text in the index is shorter. */
  static final int SHORTEST = 4;

  private final Map<Long, Set<String>> byStart = new ConcurrentHashMap<>();

  void add(String text) {
    byStart.computeIfAbsent(start(text, 0), start -> ConcurrentHashMap.newKeySet()).add(text);
  }

  Stream<String> all() {
    return byStart.values().stream().flatMap(Set::stream);
  }

  /** Sets each position of the text that belongs to one of these. */
  void find(String text, BitSet found) {
    for (int at = 0; at + SHORTEST <= text.length() && !byStart.isEmpty(); at++) {
      for (String secret : byStart.getOrDefault(start(text, at), Set.of())) {
        if (text.startsWith(secret, at)) {
          found.set(at, at + secret.length());
        }
      }
    }
  }

  private static long start(String text, int at) {
    long start = 0;
    for (int i = at; i < at + SHORTEST; i++) {
      start = start << Character.SIZE | text.charAt(i);
    }
    return start;
  }
}
