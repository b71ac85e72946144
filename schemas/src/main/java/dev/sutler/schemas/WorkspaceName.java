package dev.sutler.schemas;

import java.util.regex.Pattern;

/** The rule for names of workspaces, which is Terraform's: what a URL's path takes unescaped. */
public final class WorkspaceName {
  /** The workspace that every stack has, and that is meant when none is named. */
  public static final String DEFAULT = "default";

  static final String RULE =
      "must be 1 to 255 letters, digits or any of - _ . ~ $ & + = : @, and cannot be . or ..";

  private static final Pattern PATTERN = Pattern.compile("(?!\\.\\.?$)[\\w.~$&+=:@-]{1,255}");

  private WorkspaceName() {}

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
