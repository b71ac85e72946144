package dev.sutler.language.address;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.sutler.language.value.Text;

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

  /** No key. */
  record None() implements InstanceKey {
    @Override
    public int compareTo(InstanceKey other) {
      return other instanceof None ? 0 : -1;
    }

    @Override
    public String toString() {
      return "";
    }
  }

  /** A key made by count. */
  record Index(int value) implements InstanceKey {
    @Override
    public int compareTo(InstanceKey other) {
      if (other instanceof Index index) {
        return Integer.compare(value, index.value);
      }
      return other instanceof None ? 1 : -1;
    }

    @Override
    public String toString() {
      return "[" + value + "]";
    }
  }

  /** A key made by for_each. */
  record Name(String value) implements InstanceKey {
    @Override
    public int compareTo(InstanceKey other) {
      return other instanceof Name name ? Text.ORDER.compare(value, name.value) : 1;
    }

    @Override
    public String toString() {
      return "[" + QuotedKey.quote(value) + "]";
    }
  }
}
