package dev.sutler.terraform.step;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.eval.Functions;
import dev.sutler.language.eval.Scope;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import dev.sutler.terraform.state.SecretValues;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Evaluates one expression, and finds the secrets that went into it.
 *
 * <p>A mark says that a command holds a secret, but not where. So the trace watches references and
 * calls: a referenced secret is a candidate, and so is what a function makes of one, unless the
 * secret is still there to be seen. Marked text in which no candidate is found is a secret whole.
 */
final class SecretTrace {
  /** Looking through more for every step would make a run quadratic. */
  private static final long HEAVIEST_SEARCHED = 256 * 1024;

  private static final int MOST_LOCALS_FOLLOWED = 64;
  private static final int SHORTEST_ECHO = 4;
  private static final Set<String> TEMPLATES = Set.of("templatefile", "templatestring");

  /** A private-use character, which no script has. */
  private static final String PROBE = Character.toString(0xE000);

  private final StepScope names;
  private final Evaluator evaluator;
  private final Set<String> candidates = new LinkedHashSet<>();
  private final Set<String> used = new LinkedHashSet<>();
  private final Set<String> followed = new HashSet<>();
  private boolean complete = true;

  private SecretTrace(StepScope names) {
    this.names = names;
    this.evaluator = new Evaluator(this::resolve, new WatchedFunctions());
  }

  /** A value, and the text to mask wherever it may show. */
  record Traced(Value value, List<String> secrets) {
    @Override
    public String toString() {
      return value.toString();
    }
  }

  static Traced evaluate(Expression expression, StepScope names) {
    SecretTrace trace = new SecretTrace(names);
    Value value = trace.evaluator.evaluate(expression);
    trace.use(value);
    // A provider may have copied a secret into an attribute that has no mark.
    for (String text : texts(value)) {
      trace.within(text).stream()
          .filter(secret -> secret.length() >= SHORTEST_ECHO)
          .forEach(trace.used::add);
    }
    return new Traced(value, List.copyOf(trace.used));
  }

  private Scope.Resolved resolve(Scope.Reference reference) {
    Scope.Resolved resolved = names.scope().resolve(reference);
    Value value = resolved.value();
    if (!value.deepMarks().isEmpty() && !retrace(reference, value)) {
      if (value.weight() <= HEAVIEST_SEARCHED) {
        candidates.addAll(SecretValues.in(value));
      } else {
        complete = false;
      }
    }
    return resolved;
  }

  /** A local may be a whole command, so its secrets are looked for in its own expression. */
  private boolean retrace(Scope.Reference reference, Value value) {
    if (!reference.root().equals("local") || followed.size() >= MOST_LOCALS_FOLLOWED) {
      return false;
    }
    String name = reference.attributes().get(0);
    Attribute local = names.locals().get(name);
    if (local == null || value.weight() > HEAVIEST_SEARCHED) {
      return false;
    }
    if (followed.contains(name)) {
      return true;
    }
    followed.add(name);
    if (!new Diagnostics()
        .attempt(() -> evaluator.evaluate(local.expression()))
        .equals(Optional.of(value))) {
      return false;
    }
    SecretValues.in(value).stream()
        .filter(text -> within(text).isEmpty())
        .toList()
        .forEach(candidates::add);
    return true;
  }

  /** Notes the secrets in a value as used, and returns them. */
  private Set<String> use(Value value) {
    Set<String> found = new LinkedHashSet<>();
    for (String text : SecretValues.in(value)) {
      List<String> inside = candidates.contains(text) ? List.of(text) : within(text);
      found.addAll(inside);
      if (inside.isEmpty() || !complete) {
        found.add(text);
      }
    }
    used.addAll(found);
    return found;
  }

  private List<String> within(String text) {
    return candidates.stream().filter(text::contains).toList();
  }

  private Value call(String name, Functions.Callee function, List<Value> arguments) {
    Value result = function.call(arguments);
    Value given = Value.tuple(arguments);
    if (result.deepMarks().isEmpty()) {
      return result;
    }
    if (given.weight() > HEAVIEST_SEARCHED) {
      complete = false;
      return result;
    }
    Set<String> inputs = use(given);
    Set<String> passedOn = inputs.isEmpty() ? Set.of() : texts(given);
    for (String text : SecretValues.in(result)) {
      boolean stillVisible = !inputs.isEmpty() && inputs.stream().allMatch(text::contains);
      if (!stillVisible && !passedOn.contains(text)) {
        candidates.add(text);
      } else if (stillVisible && TEMPLATES.contains(name)) {
        candidates.addAll(derivedLines(text, function, given, inputs));
      }
    }
    return result;
  }

  /**
   * Calls inside a template cannot be watched. So it is rendered again with each secret lengthened,
   * and a line that changes by more than that holds something made of a secret.
   */
  private static List<String> derivedLines(
      String text, Functions.Callee template, Value given, Set<String> secrets) {
    Set<String> plain = new HashSet<>();
    try {
      Value probe = template.call(lengthened(given, secrets).elements());
      texts(probe).forEach(again -> again.replace(PROBE, "").lines().forEach(plain::add));
    } catch (ValueException | Functions.Unsupported e) {
      return List.of(text);
    }
    return text.lines()
        .filter(line -> !plain.contains(line))
        .map(String::strip)
        .filter(line -> !line.isEmpty())
        .toList();
  }

  private static Value lengthened(Value value, Set<String> secrets) {
    if (!value.isPresent() || !value.type().equals(Type.STRING)) {
      return value.mapParts((step, part) -> lengthened(part, secrets));
    }
    return secrets.stream().anyMatch(value.asString()::contains)
        ? Value.of(PROBE + value.asString())
        : value;
  }

  private static Set<String> texts(Value value) {
    return SecretValues.in(value.withMark(Mark.SENSITIVE));
  }

  private final class WatchedFunctions implements Functions {
    @Override
    public Optional<Callee> find(String name) {
      return names
          .functions()
          .find(name)
          .map(function -> arguments -> call(name, function, arguments));
    }

    @Override
    public Set<String> names() {
      return names.functions().names();
    }
  }
}
