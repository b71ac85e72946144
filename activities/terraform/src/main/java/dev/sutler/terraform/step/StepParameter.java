package dev.sutler.terraform.step;

import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * An argument that a provisioner takes.
 *
 * @param name with the nested block's in front, as in {@code retry.delay}
 * @param reader turns a known value of the type into its meaning, or throws {@link ValueException}
 */
record StepParameter<T>(String name, Type type, Function<Value, T> reader, Set<Role> roles) {
  /** What an argument means to the rest of Sutler. */
  enum Role {
    /** A plan shows the start of its source text beside the provisioner's name. */
    LABEL,
    /** It says how the step runs, so a plan checks it before anything is created. */
    SETTING,
    /** It names scripts on the worker, which a plan hashes and a destroy hook keeps a copy of. */
    SCRIPT_PATH,
    /** The same for what is uploaded, of which only a small file is copied. */
    UPLOAD_PATH
  }

  static <T> StepParameter<T> of(String name, Type type, Function<Value, T> reader) {
    return new StepParameter<>(name, type, reader, Set.of());
  }

  static StepParameter<String> text(String name) {
    return of(name, Type.STRING, Value::asString);
  }

  static StepParameter<Boolean> flag(String name) {
    return of(name, Type.BOOL, Value::asBool);
  }

  static StepParameter<Duration> duration(String name) {
    return text(name).then(Durations::parse);
  }

  static StepParameter<Integer> whole(String name, int least, int most) {
    return of(name, Type.NUMBER, Value::asInt)
        .requiring(
            number -> number >= least && number <= most,
            "it must be from " + least + " to " + most);
  }

  static StepParameter<List<String>> texts(String name) {
    return of(
        name,
        Type.list(Type.STRING),
        list -> list.elements().stream().map(Value::asString).toList());
  }

  static StepParameter<String> nonEmptyText(String name) {
    return text(name)
        .requiring(text -> !text.isEmpty(), "it cannot be empty")
        .requiring(text -> !text.contains("\0"), "it cannot hold a NUL character");
  }

  static StepParameter<Map<String, String>> environment(
      Predicate<String> validName, String problem) {
    return of("environment", Type.map(Type.STRING), StepParameter::entries)
        .requiring(entries -> entries.keySet().stream().allMatch(validName), problem)
        .requiring(
            entries -> entries.values().stream().noneMatch(text -> text.contains("\0")),
            "a value cannot hold a NUL character");
  }

  private static Map<String, String> entries(Value map) {
    Map<String, String> entries = new TreeMap<>();
    map.attributes()
        .forEach(
            (name, value) -> {
              if (!value.isNull()) {
                entries.put(name, value.asString());
              }
            });
    return Collections.unmodifiableMap(entries);
  }

  <R> StepParameter<R> then(Function<T, R> next) {
    return new StepParameter<>(name, type, reader.andThen(next), roles);
  }

  StepParameter<T> as(Role... given) {
    return new StepParameter<>(name, type, reader, Set.of(given));
  }

  StepParameter<T> requiring(Predicate<T> condition, String problem) {
    return then(
        read -> {
          if (!condition.test(read)) {
            throw new ValueException(problem);
          }
          return read;
        });
  }

  /** The name as its block spells it. */
  String shortName() {
    return name.substring(name.indexOf('.') + 1);
  }
}
