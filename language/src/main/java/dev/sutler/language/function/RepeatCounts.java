package dev.sutler.language.function;

import dev.sutler.language.eval.ArgumentException;
import dev.sutler.language.value.Limits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * RE2's rule that counted repetitions, multiplied through their nesting, stay within 1,000. RE2/J
 * checks each count alone, so {@code ((a{1000}){1000}){1000}} would fill the heap.
 */
final class RepeatCounts {
  private static final int LIMIT = 1000;
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\\\Q.*?(?:\\\\E|$)|\\\\[pPx]\\{[^}]*+}|\\\\.|\\[\\^?+]?+(?:\\[:\\^?\\w+:]|\\\\.|[^]])*+]|\\{(\\d{1,4})(?:,(\\d{1,4})?)?}|.",
          Pattern.DOTALL);

  private RepeatCounts() {}

  static void check(String pattern, int position) {
    Deque<Integer> enclosing = new ArrayDeque<>();
    int largest = 1;
    int last = 1;
    Matcher token = TOKEN.matcher(pattern);
    while (token.find()) {
      if (token.group().equals("(")) {
        enclosing.push(largest);
        Limits.checkDepth(enclosing.size());
        largest = 1;
      } else if (token.group().equals(")") && !enclosing.isEmpty()) {
        last = largest;
        largest = Math.max(largest, enclosing.pop());
      } else {
        last =
            token.group(1) == null
                ? 1
                : last
                    * Integer.parseInt(Objects.requireNonNullElse(token.group(2), token.group(1)));
        largest = Math.max(largest, last);
      }
      if (largest > LIMIT) {
        throw new ArgumentException(
            position, "the pattern repeats something more than " + LIMIT + " times");
      }
    }
  }
}
