package dev.sutler.language.body;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Type;
import dev.sutler.language.version.Version;
import dev.sutler.language.version.VersionConstraint;

/**
 * The version of Terraform whose language Sutler speaks, which {@code required_version} is held
 * against.
 */
public final class LanguageVersion {
  public static final String CURRENT = "1.15.5";

  private static final String EDITION = "TF2021";

  private LanguageVersion() {}

  /** Checks {@code language}, of which there is one edition. */
  public static void requireEdition(Expression edition) {
    if (!(edition instanceof Expression.Variable word && word.name().equals(EDITION))) {
      throw DiagnosticsException.error(
          "invalid-language",
          "Unknown language edition",
          "The only edition is %1$s. Write language = %1$s, with no quotes, or leave it out."
              .formatted(EDITION),
          edition.range());
    }
  }

  public static void require(Expression expression) {
    if (Constants.evaluate(expression).isNull()) {
      return;
    }
    String text = Constants.evaluate(expression, Type.STRING, "\"required_version\"").asString();
    VersionConstraint constraint =
        VersionConstraint.parse(text)
            .filter(parsed -> !parsed.namesPrerelease())
            .orElseThrow(
                () ->
                    DiagnosticsException.error(
                        "invalid-version-constraint",
                        "Malformed version constraint",
                        "Write released versions with operators, separated by commas, as in \">= 1.5, < 2.0\".",
                        expression.range()));
    if (!constraint.allows(Version.parse(CURRENT).orElseThrow())) {
      throw DiagnosticsException.error(
          "unsupported-version",
          "Version not met",
          "Sutler speaks the language of Terraform %s, which required_version \"%s\" rules out. Widen the constraint."
              .formatted(CURRENT, text),
          expression.range());
    }
  }
}
