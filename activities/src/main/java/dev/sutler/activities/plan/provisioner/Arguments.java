package dev.sutler.activities.plan.provisioner;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The values of a step's arguments, each of its parameter's type. */
final class Arguments {
  private final StepDefinition definition;
  private final Map<String, Value> values = new HashMap<>();

  Arguments(StepDefinition definition) {
    this.definition = definition;
  }

  /**
   * Takes a value, and checks as much of it as is known.
   *
   * @throws DiagnosticsException if the parameter cannot have it
   */
  void put(String name, Value value) {
    Parameter<?> parameter = Parameters.named(definition.provisioner(), name);
    try {
      Value converted = Conversion.convert(value, parameter.type());
      values.put(name, converted);
      get(parameter);
    } catch (ValueException e) {
      values.put(name, Value.unknown());
      throw invalid(parameter, e.getMessage());
    }
  }

  /** Nothing for an argument that is absent, null or not yet known. */
  <T> Optional<T> get(Parameter<T> parameter) {
    return Optional.ofNullable(values.get(parameter.name()))
        .filter(value -> value.isWhollyKnown() && !value.isNull())
        .map(parameter.reader());
  }

  /** An empty string leaves a setting unset. */
  Optional<String> filled(Parameter<String> parameter) {
    return get(parameter).filter(text -> !text.isEmpty());
  }

  /** Whether the argument is written, and its value is not known yet. */
  boolean isPending(Parameter<?> parameter) {
    return !valueOf(parameter).isWhollyKnown();
  }

  /** Checks what concerns several arguments. One that has not been put may be anything. */
  void checkTogether(Diagnostics diagnostics) {
    for (List<Parameter<?>> group : Parameters.required(definition.provisioner())) {
      long certain = group.stream().filter(parameter -> valueOf(parameter).isPresent()).count();
      if (certain > 1 || group.stream().allMatch(parameter -> valueOf(parameter).isNull())) {
        diagnostics.add(notExactlyOne(group, certain));
      }
    }
    Duration delay = get(Parameters.DELAY).orElse(Duration.ZERO);
    if (get(Parameters.MAX_DELAY).filter(longest -> longest.compareTo(delay) < 0).isPresent()) {
      diagnostics.addAll(
          invalid(Parameters.MAX_DELAY, "it cannot be shorter than delay").diagnostics());
    }
    new ConnectionChecks(this, diagnostics).check();
  }

  private Value valueOf(Parameter<?> parameter) {
    return definition.arguments().containsKey(parameter.name())
        ? values.getOrDefault(parameter.name(), Value.unknown())
        : Value.ofNull();
  }

  private Diagnostic notExactlyOne(List<Parameter<?>> group, long set) {
    String names =
        group.stream()
            .map(parameter -> '"' + parameter.shortName() + '"')
            .collect(Collectors.joining(", "));
    String needed =
        group.contains(ConnectionParameters.HOST)
            ? "a connection block with \"host\", in the provisioner or in its resource"
            : group.size() == 1 ? "a value for " + names : "exactly one of " + names;
    return Diagnostic.error(
        set > 1 ? "conflicting-arguments" : "missing-argument",
        set > 1 ? "Conflicting arguments" : "Missing required argument",
        "The " + definition.provisioner() + " provisioner needs " + needed + ".",
        definition.header());
  }

  private DiagnosticsException invalid(Parameter<?> parameter, @Nullable String problem) {
    return DiagnosticsException.error(
        "invalid-argument",
        "Invalid value for \"" + parameter.shortName() + "\"",
        "This cannot be used: " + problem + ".",
        rangeOf(parameter));
  }

  SourceRange rangeOf(Parameter<?> parameter) {
    return Objects.requireNonNull(definition.arguments().get(parameter.name())).range();
  }
}
