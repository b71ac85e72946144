package dev.sutler.language.scope;

import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.body.BodyExpressions;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.eval.Scope;
import dev.sutler.language.eval.TypeExpressions;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** Finds references without evaluating anything, so also those in branches that are never taken. */
public final class References {
  private final Diagnostics diagnostics;
  private final List<Reference> found = new ArrayList<>();

  private References(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  /**
   * The references in an expression, in the order written.
   *
   * @throws DiagnosticsException if one is malformed
   */
  public static List<Reference> in(Expression expression) {
    return wellFormed(List.of(expression));
  }

  /**
   * The references in a body and its nested blocks.
   *
   * @throws DiagnosticsException if one is malformed
   */
  public static List<Reference> in(Body body) {
    return wellFormed(BodyExpressions.of(body));
  }

  static List<Reference> in(List<Expression> expressions, Diagnostics diagnostics) {
    References references = new References(diagnostics);
    expressions.forEach(expression -> references.search(expression, Set.of()));
    return List.copyOf(references.found);
  }

  private static List<Reference> wellFormed(List<Expression> expressions) {
    Diagnostics diagnostics = new Diagnostics();
    List<Reference> references = in(expressions, diagnostics);
    diagnostics.throwIfErrors();
    return references;
  }

  /** {@code bound} holds the names that enclosing for expressions have taken. */
  private void search(Expression expression, Set<String> bound) {
    search(expression, InstanceKey.NONE, bound);
  }

  /** {@code key} is the literal index that follows the expression, if one does. */
  private void search(Expression expression, InstanceKey key, Set<String> bound) {
    Deque<String> attributes = new ArrayDeque<>();
    Expression start = expression;
    while (start instanceof Expression.GetAttribute step) {
      attributes.push(step.name());
      start = step.target();
    }
    if (!attributes.isEmpty()
        && !bound.contains("module")
        && start instanceof Expression.Index index
        && (index.key() instanceof Expression.NumberLiteral
            || index.key() instanceof Expression.StringLiteral)
        && index.target() instanceof Expression.GetAttribute call
        && call.target() instanceof Expression.Variable word
        && word.name().equals("module")) {
      found.add(
          new Reference(new Referent.Call(call.name()), List.copyOf(attributes), call.range()));
      return;
    }
    if (start instanceof Expression.Variable root) {
      if (!bound.contains(root.name())) {
        diagnostics.collect(
            () ->
                found.add(
                    Reference.parse(
                            new Scope.Reference(
                                root.name(), List.copyOf(attributes), expression.range()))
                        .indexedBy(key)));
      }
      return;
    }
    if (start instanceof Expression.Index index) {
      search(index.target(), literalKey(index.key()), bound);
      search(index.key(), bound);
      return;
    }
    Set<String> inLoop = start instanceof Expression.Loop loop ? loop.namesInside(bound) : bound;
    List<Expression> children = TypeExpressions.valuesIn(start);
    for (int i = 0; i < children.size(); i++) {
      // A loop's first child is its collection, which does not see the loop's own names.
      search(children.get(i), i == 0 ? bound : inLoop);
    }
  }

  /** The key that an index spells out, or {@link InstanceKey#NONE} if it is computed. */
  public static InstanceKey literalKey(Expression key) {
    if (key instanceof Expression.StringLiteral name) {
      return InstanceKey.of(name.value());
    }
    return key instanceof Expression.NumberLiteral number
            && number.value().compareTo(BigDecimal.valueOf(Integer.MAX_VALUE)) <= 0
            && number.value().stripTrailingZeros().scale() <= 0
        ? InstanceKey.of(number.value().intValue())
        : InstanceKey.NONE;
  }
}
