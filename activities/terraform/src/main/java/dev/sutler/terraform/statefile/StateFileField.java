package dev.sutler.terraform.statefile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.language.value.ValueException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A part of a state file that knows its place, so that a mistake in it can be named. */
record StateFileField(String file, String path, JsonNode json) {

  boolean isPresent() {
    return !json.isMissingNode() && !json.isNull();
  }

  StateFileField get(String name) {
    expect(json.isObject(), "an object");
    return new StateFileField(file, path.isEmpty() ? name : path + "." + name, json.path(name));
  }

  /** The names in an object, which may be absent. */
  List<String> names() {
    expect(!isPresent() || json.isObject(), "an object");
    return json.propertyStream().map(property -> property.getKey()).toList();
  }

  /** The elements of an array, which may be absent. */
  List<StateFileField> elements() {
    expect(!isPresent() || json.isArray(), "an array");
    return IntStream.range(0, json.size())
        .mapToObj(index -> new StateFileField(file, path + "[" + index + "]", json.get(index)))
        .toList();
  }

  String text() {
    expect(json.isTextual(), "a string");
    return json.textValue();
  }

  String textOrEmpty() {
    return isPresent() ? text() : "";
  }

  /** False if absent. */
  boolean flag() {
    expect(!isPresent() || json.isBoolean(), "true or false");
    return json.booleanValue();
  }

  /** Zero if absent. */
  long count(long most) {
    expect(
        !isPresent()
            || (json.isIntegralNumber()
                && json.canConvertToLong()
                && json.longValue() >= 0
                && json.longValue() <= most),
        "a whole number from 0 to " + most);
    return json.longValue();
  }

  /** What the reader makes of it. The reader's complaint is given this place. */
  <T> T as(Function<StateFileField, T> reader) {
    try {
      return reader.apply(this);
    } catch (IllegalArgumentException | ValueException e) {
      throw mistake(String.valueOf(e.getMessage()));
    }
  }

  void expect(boolean holds, String what) {
    if (!holds) {
      throw mistake(isPresent() ? "it must be " + what : "it is missing, and must be " + what);
    }
  }

  NonRetryableException mistake(String problem) {
    return new NonRetryableException(
        "%s, at %s: %s.\nNothing was changed. Correct the file, or pull it from Terraform again."
            .formatted(file, path, problem.replaceFirst("\\.$", "")));
  }

  @Override
  public String toString() {
    return file + ", at " + path;
  }
}
