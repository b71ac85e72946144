package dev.sutler.language.config;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Type;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The version of Terraform whose language Sutler speaks, which {@code required_version} is held
 * against.
 */
public final class LanguageVersion {
  public static final String CURRENT = "1.15.5";

  private static final Pattern TERM =
      Pattern.compile(
          "\\s*+(~>|>=|<=|!=|[=<>]|)\\s*+v?(\\d{1,9}(?:\\.\\d{1,9}){0,8})(?:\\+[\\w.-]++)?\\s*+");

  private LanguageVersion() {}

  static void require(Expression expression) {
    String constraint =
        Constants.evaluate(expression, Type.STRING, "\"required_version\"").asString();

    for (String text : constraint.split(",", -1)) {
      Matcher term = TERM.matcher(text);
      if (!term.matches()) {
        throw DiagnosticsException.error(
            "invalid-version-constraint",
            "Malformed version constraint",
            "Write released versions with operators, separated by commas, as in \">= 1.5, < 2.0\".",
            expression.range());
      }
      if (!holds(term.group(1), numbers(term.group(2)))) {
        throw DiagnosticsException.error(
            "unsupported-version",
            "Version not met",
            "Sutler speaks the language of Terraform %s, which required_version \"%s\" rules out. Widen the constraint."
                .formatted(CURRENT, constraint),
            expression.range());
      }
    }
  }

  private static boolean holds(String operator, int[] wanted) {
    int[] current = Arrays.copyOf(numbers(CURRENT), Math.max(3, wanted.length));
    int order = Arrays.compare(current, Arrays.copyOf(wanted, current.length));

    int fixed = wanted.length - 1;
    return switch (operator) {
      case ">" -> order > 0;
      case ">=" -> order >= 0;
      case "<" -> order < 0;
      case "<=" -> order <= 0;
      case "!=" -> order != 0;
      case "~>" -> order >= 0 && Arrays.equals(current, 0, fixed, wanted, 0, fixed);
      default -> order == 0;
    };
  }

  private static int[] numbers(String version) {
    return Arrays.stream(version.split("\\.", -1)).mapToInt(Integer::parseInt).toArray();
  }
}
