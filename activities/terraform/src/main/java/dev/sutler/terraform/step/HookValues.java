package dev.sutler.terraform.step;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.eval.Scope;
import dev.sutler.language.scope.Reference;
import dev.sutler.language.scope.References;
import dev.sutler.language.scope.Referent;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What an instance's destroy hooks refer to: stored values first, and today's where they lack. */
final class HookValues {
  /**
   * Of a longer collection only the indexed elements are kept, or state would grow quadratically.
   */
  private static final int LONGEST_KEPT_WHOLE = 16;

  private static final Set<Referent> OWN =
      Set.of(Referent.Builtin.SELF, Referent.Builtin.COUNT_INDEX, Referent.Builtin.EACH_KEY);

  /** What Terraform lets a hook refer to besides, and gives as it is at the time of the destroy. */
  private static final Set<Referent> OF_THE_RUN =
      Set.of(
          Referent.Builtin.PATH_MODULE,
          Referent.Builtin.PATH_ROOT,
          Referent.Builtin.PATH_CWD,
          Referent.Builtin.TERRAFORM_WORKSPACE,
          Referent.Builtin.TERRAFORM_APPLYING);

  private final Map<String, Value> stored;
  private final StepScope today;
  private final Set<Referent> followed = new HashSet<>();

  HookValues(Map<String, Value> stored, StepScope today) {
    this.stored = new HashMap<>(stored);
    this.today = today;
  }

  Map<String, Value> stored() {
    return stored;
  }

  /** Stores today's value of whatever the expression refers to and is not stored yet. */
  void complete(Expression expression) {
    Map<SourceRange, Expression> indexes = new HashMap<>();
    findIndexes(expression, indexes);
    for (Reference reference : References.in(expression)) {
      Referent referent = reference.referent();
      if (followed.add(referent)) {
        rotatingLocal(referent).ifPresent(this::complete);
      }
      if (!OWN.contains(referent) && !stored.containsKey(referent.toString())) {
        Expression index = reference.rest().isEmpty() ? indexes.get(reference.range()) : null;
        todays(reference).ifPresent(value -> store(referent, value, index));
      }
    }
  }

  /** The scope for the argument of that name. */
  StepScope scopeFor(String argument) {
    boolean credential = ConnectionParameters.isCredential(argument);
    return today.with(
        written -> {
          Reference reference = Reference.parse(written);
          return valueOf(reference, argument, credential)
              .map(
                  value ->
                      new Scope.Resolved(
                          value, written.attributes().size() - reference.rest().size()))
              .orElseGet(() -> today.scope().resolve(written));
        });
  }

  private Optional<Value> valueOf(Reference reference, String argument, boolean credential) {
    Referent referent = reference.referent();
    Optional<Value> old =
        Optional.ofNullable(
            stored.getOrDefault(referent.toString(), stored.get(elementsOf(referent))));
    if (OF_THE_RUN.contains(referent)) {
      return todays(reference).filter(Value::isWhollyKnown).or(() -> old);
    }
    if (old.isEmpty() || !(credential || today.rotating().contains(referent))) {
      return old;
    }
    Optional<Value> fresh =
        credential || referent instanceof Referent.Variable
            ? todays(reference)
            : rotatingLocal(referent)
                .flatMap(
                    local -> new Diagnostics().attempt(() -> scopeFor(argument).evaluate(local)));
    // The key of a resource's replacement does not open the host that the old one let in.
    return fresh
        .filter(Value::isWhollyKnown)
        .filter(
            value ->
                !(referent instanceof Referent.Resource) || ids(value).containsAll(ids(old.get())))
        .or(() -> old);
  }

  private void store(Referent referent, Value value, @Nullable Expression index) {
    boolean indexable = Types.isIndexed(value.type()) || Types.isMapping(value.type());
    Optional<String> key =
        index != null && indexable && value.isPresent() && value.size() > LONGEST_KEPT_WHOLE
            ? keyOf(index)
            : Optional.empty();
    if (key.isEmpty()) {
      if (storable(value)) {
        stored.put(referent.toString(), value);
      }
      return;
    }
    // An object answers to a number too, so it can stand for part of a list.
    Map<String, Value> kept =
        new HashMap<>(
            stored.getOrDefault(elementsOf(referent), Value.object(Map.of())).attributes());
    Optional<Value> element = element(value, key.get());
    if (element.isEmpty() || storable(element.get())) {
      element.ifPresent(found -> kept.putIfAbsent(key.get(), found));
      stored.put(elementsOf(referent), Value.object(kept));
    }
  }

  private Optional<String> keyOf(Expression index) {
    return new Diagnostics()
        .attempt(() -> scopeFor("").evaluate(index))
        .filter(key -> key.isPresent() && !key.isMarked() && key.type() instanceof Type.Primitive)
        .map(key -> Conversion.convert(key, Type.STRING).asString());
  }

  private static Optional<Value> element(Value collection, String key) {
    if (Types.isMapping(collection.type())) {
      return collection.attribute(key);
    }
    return Optional.of(key)
        .filter(digits -> digits.matches("\\d{1,9}"))
        .map(Integer::parseInt)
        .filter(position -> position < collection.size())
        .map(position -> collection.elements().get(position).withMarks(collection.marks()));
  }

  static boolean storable(Value value) {
    return value.isWhollyKnown() && !value.contains(Mark.EPHEMERAL);
  }

  private Optional<Value> todays(Reference reference) {
    return new Diagnostics().attempt(() -> today.valueOf(reference));
  }

  private Optional<Expression> rotatingLocal(Referent referent) {
    return referent instanceof Referent.Local local && today.rotating().contains(local)
        ? Optional.ofNullable(today.locals().get(local.name())).map(Attribute::expression)
        : Optional.empty();
  }

  private static String elementsOf(Referent referent) {
    return referent + "[]";
  }

  /** The ids of the instances in a resource's value. */
  private static Set<Value> ids(Value resource) {
    Optional<Value> id =
        Types.isMapping(resource.type())
            ? resource.attribute("id").filter(value -> value.type() instanceof Type.Primitive)
            : Optional.empty();
    return id.map(Set::of)
        .orElseGet(
            () ->
                resource.parts().stream()
                    .filter(part -> part.isPresent() && Types.isMapping(part.type()))
                    .flatMap(part -> part.attribute("id").stream())
                    .collect(Collectors.toSet()));
  }

  private static void findIndexes(Expression expression, Map<SourceRange, Expression> indexes) {
    if (expression instanceof Expression.Index index) {
      indexes.put(index.target().range(), index.key());
    }
    expression.children().forEach(inner -> findIndexes(inner, indexes));
  }
}
