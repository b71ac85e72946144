package dev.sutler.language.config;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.syntax.Parser;
import java.util.List;
import java.util.Set;

/** Reads {@code depends_on}: a list, written out, of references to whole objects. */
final class DependsOn {
  private static final Set<String> TYPE_PREFIXES = Set.of("resource", "data", "ephemeral");

  private DependsOn() {}

  static List<Expression> read(BodyReader reader, Diagnostics diagnostics) {
    Expression list = reader.optional("depends_on").orElse(null);
    if (list instanceof Expression.TupleConstructor tuple) {
      return tuple.elements().stream()
          .flatMap(element -> diagnostics.attempt(() -> reference(element)).stream())
          .toList();
    }
    if (list != null) {
      diagnostics.addAll(invalid(list).diagnostics());
    }
    return List.of();
  }

  private static Expression reference(Expression element) {
    Expression reference =
        element instanceof Expression.StringLiteral quoted ? unquote(quoted) : element;
    Expression whole =
        reference instanceof Expression.Index index
                && (index.key() instanceof Expression.NumberLiteral
                    || index.key() instanceof Expression.StringLiteral)
            ? index.target()
            : reference;
    if (whole instanceof Expression.GetAttribute name
        && (isKind(name.target()) || isModule(name.target()))) {
      return reference;
    }
    throw invalid(element);
  }

  /**
   * Configurations from before Terraform 0.12 put references in quotes, which is still accepted.
   */
  private static Expression unquote(Expression.StringLiteral quoted) {
    SourceRange range = quoted.range();
    return Parser.parseExpression(
        new SourceFile(range.file().name(), quoted.value(), range.line()));
  }

  /** What stands before the name: a type, alone or after a word that says what it is a type of. */
  private static boolean isKind(Expression expression) {
    return expression instanceof Expression.Variable
        || (expression instanceof Expression.GetAttribute type
            && type.target() instanceof Expression.Variable root
            && TYPE_PREFIXES.contains(root.name()));
  }

  /** A module or one instance of it, of which an output may be named. */
  private static boolean isModule(Expression expression) {
    Expression call = expression instanceof Expression.Index index ? index.target() : expression;
    return call instanceof Expression.GetAttribute name
        && name.target() instanceof Expression.Variable root
        && root.name().equals("module");
  }

  private static DiagnosticsException invalid(Expression expression) {
    return DiagnosticsException.error(
        "invalid-depends-on",
        "Malformed depends_on",
        "List whole resources or modules, with no attributes or computation, as in depends_on = [terraform_data.first].",
        expression.range());
  }
}
