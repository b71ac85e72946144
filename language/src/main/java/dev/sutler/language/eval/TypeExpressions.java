package dev.sutler.language.eval;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.syntax.Identifiers;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Reads expressions such as {@code list(object({ port = optional(number, 22) }))} as types. */
public final class TypeExpressions {
  private static final Map<String, Type> KEYWORDS =
      Map.of("string", Type.STRING, "number", Type.NUMBER, "bool", Type.BOOL, "any", Type.DYNAMIC);
  private static final String FORMS =
      "A type is string, number, bool, any, list(TYPE), set(TYPE), map(TYPE), tuple([TYPE, ...]) or object({ NAME = TYPE, ... }), without quotes.";

  private TypeExpressions() {}

  /** Reads a variable's whole type, where a bare {@code list} or {@code map} holds any elements. */
  public static TypeConstraint readWhole(Expression expression) {
    return switch (expression instanceof Expression.Variable bare ? bare.name() : "") {
      case "list" -> TypeConstraint.of(Type.list(Type.DYNAMIC));
      case "map" -> TypeConstraint.of(Type.map(Type.DYNAMIC));
      default -> read(expression);
    };
  }

  /**
   * The parts of an expression that stand for values: all but the type given to {@code convert}.
   */
  public static List<Expression> valuesIn(Expression expression) {
    return expression instanceof Expression.Call call
            && FunctionCalls.localName(call).equals("convert")
            && call.arguments().size() == 2
        ? call.arguments().subList(0, 1)
        : expression.children();
  }

  static TypeConstraint read(Expression expression) {
    Type keyword =
        expression instanceof Expression.Variable bare ? KEYWORDS.get(bare.name()) : null;
    if (keyword != null) {
      return TypeConstraint.of(keyword);
    }
    if (!(expression instanceof Expression.Call call) || call.arguments().size() != 1) {
      throw invalid(FORMS, expression);
    }
    Expression argument = call.arguments().get(0);
    return switch (call.name()) {
      case "list" -> collection(Type::list, read(argument));
      case "set" -> collection(Type::set, read(argument));
      case "map" -> collection(Type::map, read(argument));
      case "tuple" -> tuple(argument);
      case "object" -> object(argument);
      case "optional" -> throw invalid("Only an attribute of an object can be optional.", call);
      default -> throw invalid(FORMS, call);
    };
  }

  private static TypeConstraint collection(
      Function<Type, Type.CollectionOf> kind, TypeConstraint element) {
    return TypeConstraint.collection(kind.apply(element.type()), element);
  }

  private static TypeConstraint tuple(Expression argument) {
    if (!(argument instanceof Expression.TupleConstructor tuple)) {
      throw invalid(FORMS, argument);
    }
    return TypeConstraint.tuple(tuple.elements().stream().map(TypeExpressions::read).toList());
  }

  private static TypeConstraint object(Expression argument) {
    if (!(argument instanceof Expression.ObjectConstructor object)) {
      throw invalid(FORMS, argument);
    }
    Map<String, TypeConstraint> attributes = new LinkedHashMap<>();
    Set<String> optional = new LinkedHashSet<>();
    Map<String, Value> defaults = new LinkedHashMap<>();
    for (Expression.ObjectItem item : object.items()) {
      String name = item.key().range().text();
      if (!Identifiers.isValid(name) || attributes.containsKey(name)) {
        throw invalid("Each attribute needs a name of its own, without quotes.", item.key());
      }
      if (!(item.value() instanceof Expression.Call call && call.name().equals("optional"))) {
        attributes.put(name, read(item.value()));
        continue;
      }
      if (call.arguments().isEmpty() || call.arguments().size() > 2) {
        throw invalid("Write optional(TYPE) or optional(TYPE, DEFAULT).", call);
      }
      TypeConstraint type = read(call.arguments().get(0));
      attributes.put(name, type);
      optional.add(name);
      if (call.arguments().size() == 2) {
        Expression fallback = call.arguments().get(1);
        defaults.put(
            name,
            type.convert(
                Evaluator.constants().evaluate(fallback),
                "The default of attribute \"" + name + "\"",
                fallback.range()));
      }
    }
    return TypeConstraint.object(attributes, optional, defaults);
  }

  private static DiagnosticsException invalid(String detail, Expression expression) {
    return DiagnosticsException.error("invalid-type", "Malformed type", detail, expression.range());
  }
}
