package dev.sutler.activities.render;

import dev.sutler.language.syntax.Identifiers;
import dev.sutler.language.value.Rendering;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes values, and the differences between them, in the layout of a Terraform plan. */
final class ValueDiff {
  static final int INDENT = 4;

  /** These tell a reader which object it is, so they are shown even when unchanged. */
  private static final Set<String> IDENTIFYING = Set.of("id", "name", "tags");

  private final Page page;

  ValueDiff(Page page) {
    this.page = page;
  }

  /** The attributes of a resource. Null ones are left out, and either object may be null. */
  void resource(int column, Value before, Value after, Set<String> forcing) {
    entries(column, present(before), present(after), forcing);
  }

  /** The attributes of a resource that is only shown. */
  void resource(int column, Value object) {
    wholeEntries(column, Symbol.KEEP, present(object));
  }

  void entries(
      int column, Map<String, Value> before, Map<String, Value> after, Set<String> forcing) {
    Set<String> names = new TreeSet<>(Text.ORDER);
    names.addAll(before.keySet());
    names.addAll(after.keySet());
    int width = widthOf(names);
    int hidden = 0;
    for (String name : names) {
      Value old = before.get(name);
      Value now = after.get(name);
      if (Objects.equals(old, now) && !IDENTIFYING.contains(name)) {
        hidden++;
      } else {
        String note =
            forcing.contains(name)
                ? page.styled(Symbol.REMOVE.colour, " # forces replacement")
                : "";
        difference(column, label(name, width), old, now, note);
      }
    }
    if (hidden > 0) {
      String noun = hidden == 1 ? "attribute" : "attributes";
      page.line(
          column, Symbol.KEEP, page.faint("# (" + hidden + " unchanged " + noun + " hidden)"));
    }
  }

  /** A whole value between {@code label} and {@code end}, with one symbol on all its lines. */
  void whole(int column, Symbol symbol, String label, Value value, String end) {
    whole(column, symbol, symbol, label, value, end);
  }

  private void whole(int column, Symbol first, Symbol rest, String label, Value value, String end) {
    Optional<String> word = oneLine(value);
    if (word.isPresent()) {
      page.line(column, first, label + word.get() + end);
    } else if (Types.isMapping(value.type())) {
      page.line(column, first, label + "{");
      wholeEntries(column + INDENT, rest, value.attributes());
      page.line(column, Symbol.KEEP, "}" + end);
    } else if (Types.isSequence(value.type())) {
      page.line(column, first, label + "[");
      value.elements().forEach(element -> whole(column + INDENT, rest, "", element, ","));
      page.line(column, Symbol.KEEP, "]" + end);
    } else {
      page.line(column, first, label + "<<-EOT");
      value
          .asString()
          .lines()
          .forEach(line -> page.line(column + INDENT, Symbol.KEEP, Page.printable(line)));
      page.line(column, Symbol.KEEP, "EOT" + end);
    }
  }

  private void wholeEntries(int column, Symbol symbol, Map<String, Value> entries) {
    int width = widthOf(entries.keySet());
    entries.forEach((name, value) -> whole(column, symbol, label(name, width), value, ""));
  }

  private void difference(
      int column, String label, @Nullable Value before, @Nullable Value after, String end) {
    if (before == null) {
      whole(column, Symbol.ADD, label, Objects.requireNonNull(after), end);
    } else if (after == null) {
      whole(column, Symbol.REMOVE, label, before, page.faint(" -> null") + end);
    } else if (before.equals(after)) {
      whole(column, Symbol.KEEP, label, after, end);
    } else if (before.isMarked() || after.isMarked()) {
      page.line(column, Symbol.CHANGE, label + "(sensitive value)" + end);
    } else if (both(before, after, Types::isMapping)) {
      page.line(column, Symbol.CHANGE, label + "{");
      entries(column + INDENT, before.attributes(), after.attributes(), Set.of());
      page.line(column, Symbol.KEEP, "}" + end);
    } else if (both(before, after, Types::isSequence)) {
      page.line(column, Symbol.CHANGE, label + "[");
      elements(column + INDENT, before.elements(), after.elements());
      page.line(column, Symbol.KEEP, "]" + end);
    } else if (oneLine(after).isPresent()) {
      whole(
          column,
          Symbol.CHANGE,
          Symbol.REMOVE,
          label,
          before,
          " -> " + oneLine(after).orElseThrow() + end);
    } else {
      whole(column, Symbol.REMOVE, label, before, "");
      whole(column, Symbol.ADD, label, after, end);
    }
  }

  /** Keeps the common start and end, and pairs off what lies between if it is equally long. */
  private void elements(int column, List<Value> before, List<Value> after) {
    int shorter = Math.min(before.size(), after.size());
    int start = 0;
    while (start < shorter && before.get(start).equals(after.get(start))) {
      start++;
    }
    int tail = 0;
    while (start + tail < shorter
        && before.get(before.size() - 1 - tail).equals(after.get(after.size() - 1 - tail))) {
      tail++;
    }
    if (before.size() == after.size()) {
      IntStream.range(0, shorter)
          .forEach(i -> difference(column, "", before.get(i), after.get(i), ","));
      return;
    }
    all(column, Symbol.KEEP, before.subList(0, start));
    all(column, Symbol.REMOVE, before.subList(start, before.size() - tail));
    all(column, Symbol.ADD, after.subList(start, after.size() - tail));
    all(column, Symbol.KEEP, after.subList(after.size() - tail, after.size()));
  }

  private void all(int column, Symbol symbol, List<Value> elements) {
    elements.forEach(element -> whole(column, symbol, "", element, ","));
  }

  private static boolean both(Value before, Value after, Predicate<Type> kind) {
    return before.isPresent()
        && after.isPresent()
        && kind.test(before.type())
        && kind.test(after.type());
  }

  private static Optional<String> oneLine(Value value) {
    if (value.isMarked()) {
      return Optional.of("(sensitive value)");
    }
    if (!value.isPresent()) {
      return Optional.of(value.isKnown() ? "null" : "(known after apply)");
    }
    if (value.type().equals(Type.STRING)) {
      return value.asString().contains("\n")
          ? Optional.empty()
          : Optional.of(Text.quote(value.asString()));
    }
    if (value.type() instanceof Type.Primitive) {
      return Optional.of(Rendering.inline(value));
    }
    return value.size() > 0
        ? Optional.empty()
        : Optional.of(Types.isMapping(value.type()) ? "{}" : "[]");
  }

  private static Map<String, Value> present(Value object) {
    Map<String, Value> attributes =
        new LinkedHashMap<>(object.isNull() ? Map.of() : object.attributes());
    attributes.values().removeIf(Value::isNull);
    return attributes;
  }

  private static int widthOf(Set<String> names) {
    return names.stream().mapToInt(name -> key(name).length()).max().orElse(0);
  }

  private static String label(String name, int width) {
    String key = key(name);
    return key + " ".repeat(width - key.length()) + " = ";
  }

  private static String key(String name) {
    return Identifiers.isValid(name) ? name : Text.quote(name);
  }
}
