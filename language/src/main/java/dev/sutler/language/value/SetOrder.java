package dev.sutler.language.value;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The order in which a set gives its elements: primitives ascending, anything else by a textual key
 * that reproduces Terraform's order, then unknowns, then null.
 */
final class SetOrder {
  private static final Comparator<Keyed> ORDER =
      Comparator.<Keyed, Boolean>comparing(keyed -> keyed.value().isNull())
          .thenComparing(keyed -> !keyed.value().isKnown())
          .thenComparing(SetOrder::compare);

  private SetOrder() {}

  private record Keyed(Value value, String key) {}

  /** Sorts, and drops repeats. An element with an unknown in it is never a repeat. */
  static List<Value> arrange(List<Value> elements) {
    Set<Value> seen = new HashSet<>();
    return elements.stream()
        .filter(element -> !element.isWhollyKnown() || seen.add(element))
        .map(
            element ->
                new Keyed(element, element.type() instanceof Type.Primitive ? "" : key(element)))
        .sorted(ORDER)
        .map(Keyed::value)
        .toList();
  }

  private static int compare(Keyed left, Keyed right) {
    if (left.value().isPresent() && left.value().type() instanceof Type.Primitive primitive) {
      return switch (primitive) {
        case STRING -> Text.ORDER.compare(left.value().asString(), right.value().asString());
        case NUMBER -> left.value().asReal().compareTo(right.value().asReal());
        case BOOL -> Boolean.compare(left.value().asBool(), right.value().asBool());
      };
    }
    int order = Text.ORDER.compare(left.key(), right.key());
    // Keys round their numbers, and equal sets must not differ in order.
    return order != 0 ? order : left.value().toString().compareTo(right.value().toString());
  }

  private static String key(Value value) {
    if (!value.isPresent()) {
      return value.isNull() ? "~" : "?";
    }
    if (value.type() instanceof Type.Primitive primitive) {
      return switch (primitive) {
        case STRING -> Text.quote(value.asString());
        case NUMBER ->
            value.asReal().isInfinite()
                ? value.asReal().toString()
                : Notation.general(value.asReal(), 10);
        case BOOL -> value.asBool() ? "T" : "F";
      };
    }
    if (value.type() instanceof Type.MapOf) {
      return value.attributes().entrySet().stream()
          .map(entry -> Text.quote(entry.getKey()) + ":" + key(entry.getValue()) + ";")
          .collect(Collectors.joining("", "{", "}"));
    }
    String parts =
        value.parts().stream().map(part -> key(part) + ";").collect(Collectors.joining());
    return value.type() instanceof Type.CollectionOf ? "[" + parts + "]" : "<" + parts + ">";
  }
}
