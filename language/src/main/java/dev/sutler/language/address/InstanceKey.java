package dev.sutler.language.address;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;

/** What tells the instances of one block apart. No key sorts first, then numbers, then strings. */
public sealed interface InstanceKey extends Comparable<InstanceKey> {
  /** The key of the only instance of a block without count or for_each. */
  InstanceKey NONE = new None();

  static InstanceKey of(int index) {
    return new Index(index);
  }

  static InstanceKey of(String name) {
    return new Name(name);
  }

  /** Reads the text form: nothing, {@code [0]} or {@code ["a"]}. */
  @JsonCreator
  static InstanceKey parse(String text) {
    return AddressReader.read(text, AddressReader::key);
  }

  @JsonValue
  @Override
  String toString();

  @Override
  default int compareTo(InstanceKey other) {
    if (this instanceof Index left && other instanceof Index right) {
      return Integer.compare(left.value(), right.value());
    }
    if (this instanceof Name left && other instanceof Name right) {
      return Arrays.compare(
          left.value().codePoints().toArray(), right.value().codePoints().toArray());
    }
    return Integer.compare(rank(this), rank(other));
  }

  private static int rank(InstanceKey key) {
    if (key instanceof None) {
      return 0;
    }
    return key instanceof Index ? 1 : 2;
  }

  /** No key. */
  record None() implements InstanceKey {
    @Override
    public String toString() {
      return "";
    }
  }

  /** A key made by count. */
  record Index(int value) implements InstanceKey {
    @Override
    public String toString() {
      return "[" + value + "]";
    }
  }

  /** A key made by for_each. */
  record Name(String value) implements InstanceKey {
    @Override
    public String toString() {
      return "[" + QuotedKey.quote(value) + "]";
    }
  }
}
