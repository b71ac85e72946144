package dev.sutler.language.body;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.syntax.Expression;
import java.util.List;
import java.util.Set;

/** Reads {@code depends_on}: a list, written out, of references to whole objects. */
public final class DependsOn {
  private static final Set<String> TYPE_PREFIXES = Set.of("resource", "data", "ephemeral");

  private DependsOn() {}

  public static List<Expression> read(BodyReader reader) {
    return reader.list("depends_on", DependsOn::reference, DependsOn::invalid);
  }

  private static Expression reference(Expression element) {
    Expression reference = Constants.unquoted(element);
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
