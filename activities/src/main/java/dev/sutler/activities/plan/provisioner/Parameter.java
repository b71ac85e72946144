package dev.sutler.activities.plan.provisioner;

import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * An argument that a provisioner takes.
 *
 * @param name with the nested block's in front, as in {@code retry.delay}
 * @param reader turns a known value of the type into its meaning, or throws {@link ValueException}
 */
record Parameter<T>(String name, Type type, Function<Value, T> reader) {

  static Parameter<String> text(String name) {
    return new Parameter<>(name, Type.STRING, Value::asString);
  }

  static Parameter<Boolean> flag(String name) {
    return new Parameter<>(name, Type.BOOL, Value::asBool);
  }

  static Parameter<Duration> duration(String name) {
    return text(name).then(Durations::parse);
  }

  static Parameter<Integer> whole(String name, int least, int most) {
    return new Parameter<>(name, Type.NUMBER, Value::asInt)
        .requiring(
            number -> number >= least && number <= most,
            "it must be from " + least + " to " + most);
  }

  static Parameter<List<String>> texts(String name) {
    return new Parameter<>(
        name,
        Type.list(Type.STRING),
        list -> list.elements().stream().map(Value::asString).toList());
  }

  <R> Parameter<R> then(Function<T, R> next) {
    return new Parameter<>(name, type, reader.andThen(next));
  }

  Parameter<T> requiring(Predicate<T> condition, String problem) {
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
