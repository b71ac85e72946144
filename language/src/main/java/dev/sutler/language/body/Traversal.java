package dev.sutler.language.body;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.address.Target;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValuePath;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** An expression that only names something, as in {@code module.net["eu"].aws_vpc.main.id}. */
public record Traversal(List<Part> parts, SourceRange range) {
  /** A name, or a key in brackets. */
  public sealed interface Part {}

  /** The first word, or one after a dot. */
  public record Name(String name) implements Part {}

  /** What stands in brackets. */
  public record Key(Expression expression) implements Part {}

  public Traversal {
    parts = List.copyOf(parts);
  }

  public static Traversal of(Expression expression) {
    Deque<Part> parts = new ArrayDeque<>();
    Expression rest = expression;
    while (!(rest instanceof Expression.Variable)) {
      if (rest instanceof Expression.GetAttribute attribute) {
        parts.push(new Name(attribute.name()));
        rest = attribute.target();
      } else if (rest instanceof Expression.Index index) {
        parts.push(new Key(index.key()));
        rest = index.target();
      } else {
        throw invalid(
            "Write only names and keys here, with no quotes around the whole and no computation.",
            expression.range());
      }
    }
    parts.push(new Name(((Expression.Variable) rest).name()));
    return new Traversal(List.copyOf(parts), expression.range());
  }

  /** The expressions in brackets. */
  public List<Expression> keys() {
    return parts.stream()
        .filter(Key.class::isInstance)
        .map(part -> ((Key) part).expression())
        .toList();
  }

  /** The parts from {@code first} on, as a way into a value. Their keys must be written out. */
  public ValuePath path(int first) {
    return new ValuePath(parts.stream().skip(first).map(Traversal::step).toList());
  }

  /**
   * The module or managed resource that is named.
   *
   * @throws DiagnosticsException if it is neither
   */
  public Target target(Function<Expression, InstanceKey> keys) {
    Deque<Part> rest = new ArrayDeque<>(parts);
    ModuleInstance module = ModuleInstance.ROOT;
    while (skip(rest, "module")) {
      module = module.child(name(rest), key(rest, keys));
    }
    if (rest.isEmpty()) {
      return new Target(module, Optional.empty());
    }
    skip(rest, "resource");
    String type = name(rest);
    if (List.of("data", "ephemeral", "var", "local", "each", "count", "path").contains(type)) {
      throw notAnAddress();
    }
    InstanceAddress resource =
        new InstanceAddress(module, ResourceMode.MANAGED, type, name(rest), key(rest, keys));
    if (!rest.isEmpty()) {
      throw notAnAddress();
    }
    return new Target(module, Optional.of(resource));
  }

  /** Whether it leads, through any modules, to a data source. */
  public boolean namesDataSource() {
    List<String> names =
        parts.stream().filter(Name.class::isInstance).map(part -> ((Name) part).name()).toList();
    int first = 0;
    while (first < names.size() && names.get(first).equals("module")) {
      first += 2;
    }
    return names.size() == first + 3 && names.get(first).equals("data");
  }

  /** The instance key that a value stands for. */
  public static InstanceKey keyOf(Value value, SourceRange range) {
    if (value.isPresent() && !value.isMarked()) {
      if (value.type().equals(Type.STRING)) {
        return InstanceKey.of(value.asString());
      }
      if (value.type().equals(Type.NUMBER)
          && Conversion.convert(value, Type.STRING).asString().matches("[0-9]{1,9}")) {
        return InstanceKey.of(value.asInt());
      }
    }
    throw invalid(
        "A key is a string or a whole number, known when planning and not sensitive.", range);
  }

  public static InstanceKey constantKey(Expression expression) {
    return keyOf(Constants.evaluate(expression), expression.range());
  }

  private static ValuePath.Step step(Part part) {
    if (part instanceof Name name) {
      return new ValuePath.Attribute(name.name());
    }
    InstanceKey key = constantKey(((Key) part).expression());
    return key instanceof InstanceKey.Index index
        ? new ValuePath.Index(index.value())
        : new ValuePath.Key(((InstanceKey.Name) key).value());
  }

  private static boolean skip(Deque<Part> rest, String word) {
    boolean found = new Name(word).equals(rest.peek());
    if (found) {
      rest.pop();
    }
    return found;
  }

  private String name(Deque<Part> rest) {
    if (rest.poll() instanceof Name name) {
      return name.name();
    }
    throw notAnAddress();
  }

  private static InstanceKey key(Deque<Part> rest, Function<Expression, InstanceKey> keys) {
    return rest.peek() instanceof Key
        ? keys.apply(((Key) rest.pop()).expression())
        : InstanceKey.NONE;
  }

  private DiagnosticsException notAnAddress() {
    return invalid(
        "Name a managed resource or a module, as in aws_instance.web or module.network.", range);
  }

  public static DiagnosticsException invalid(String detail, SourceRange range) {
    return DiagnosticsException.error("invalid-address", "Malformed address", detail, range);
  }
}
