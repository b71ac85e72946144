package dev.sutler.schemas;

import java.util.regex.Pattern;

/** The rule for names of stacks, catalog entries and secrets, each of which names a file too. */
public final class PlainName {

  static final String RULE =
      "must be 1 to 100 letters, digits, dots, dashes or underscores, and begin with a letter or a digit";

  private static final Pattern PATTERN = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}");

  private PlainName() {}

  /** Whether the name keeps the rule. */
  public static boolean matches(String name) {
    return PATTERN.matcher(name).matches();
  }

  /**
   * Returns the name if it keeps the rule.
   *
   * @throws InvalidRequestException naming the field if it does not
   */
  public static String require(String field, String name) {
    if (!matches(name)) {
      throw new InvalidRequestException("\"%s\" %s.".formatted(field, RULE));
    }
    return name;
  }
}
