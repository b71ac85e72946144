package dev.sutler.language.block;

import dev.sutler.language.body.Constants;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.syntax.Identifiers;
import java.util.List;

/**
 * A provider configuration as one module calls it, such as {@code aws.west}.
 *
 * @param alias "" for the default configuration
 */
public record ProviderName(String localName, String alias, SourceRange range) {
  /** What a resource type with no {@code provider} argument uses: its first word. */
  static ProviderName impliedBy(String type, SourceRange range) {
    return new ProviderName(type.split("_", -1)[0], "", range);
  }

  /** Reads {@code aws} or {@code aws.west}, which may be quoted, or throws the mistake. */
  public static ProviderName read(Expression written) {
    String text =
        written instanceof Expression.GetAttribute alias
            ? wordOf(alias.target()) + "." + alias.name()
            : wordOf(written);
    List<String> words = List.of(text.split("\\.", -1));
    if (words.size() > 2 || !words.stream().allMatch(Identifiers::isValid)) {
      throw DiagnosticsException.error(
          "invalid-provider-reference",
          "Malformed provider reference",
          "Name a provider, with its alias if it has one, as in aws or aws.west. It cannot be computed.",
          written.range());
    }
    return new ProviderName(words.get(0), words.size() == 2 ? words.get(1) : "", written.range());
  }

  /** The provider called "null" is written as the keyword is. */
  static String wordOf(Expression written) {
    return written instanceof Expression.NullLiteral ? "null" : Constants.word(written);
  }

  @Override
  public String toString() {
    return alias.isEmpty() ? localName : localName + "." + alias;
  }
}
