package dev.sutler.language.config;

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

  private LanguageVersion() {}

  static void require(Expression expression) {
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
