package dev.sutler.language.function;

import dev.sutler.language.eval.ArgumentException;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Real;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The arguments of one call, converted to their parameters' types. Failures name the argument. */
record Arguments(List<Value> all) {
  Value get(int position) {
    return all.get(position);
  }

  int size() {
    return all.size();
  }

  List<Value> from(int position) {
    return all.subList(position, all.size());
  }

  String string(int position) {
    return get(position).asString();
  }

  Real real(int position) {
    return get(position).asReal();
  }

  int integer(int position) {
    return read(position, Value::asInt);
  }

  /** The elements of a list, set or tuple. */
  List<Value> elements(int position) {
    return read(position, Value::elements);
  }

  /** The elements of a list or tuple. */
  List<Value> indexed(int position) {
    require(
        !(get(position).type() instanceof Type.SetOf),
        position,
        "a set has no order: convert it with tolist");
    return elements(position);
  }

  List<String> strings(int position) {
    return read(position, list -> list.elements().stream().map(Value::asString).toList());
  }

  Map<String, Value> attributes(int position) {
    return read(position, Value::attributes);
  }

  /** Interprets one argument, which is blamed if that fails. */
  <T> T read(int position, Function<Value, T> reader) {
    try {
      return reader.apply(get(position));
    } catch (Limits.Exceeded failure) {
      throw failure;
    } catch (ValueException failure) {
      throw new ArgumentException(position, String.valueOf(failure.getMessage()));
    }
  }

  void require(boolean holds, int position, String problem) {
    if (!holds) {
      throw new ArgumentException(position, problem);
    }
  }
}
