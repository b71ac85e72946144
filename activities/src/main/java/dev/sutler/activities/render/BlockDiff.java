package dev.sutler.activities.render;

import dev.sutler.activities.plan.Layout;
import dev.sutler.language.config.NestedSchema;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValuePath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes what changes in the body of a resource: its attributes, and then its nested blocks. */
final class BlockDiff {
  private record Entry(String header, Layout layout, Pair pair, Forcing forcing) {}

  private final Page page;
  private final ValueDiff values;
  private final boolean all;

  /** With {@code all}, what is unchanged is shown too. */
  BlockDiff(Page page, boolean all) {
    this.page = page;
    this.values = new ValueDiff(page);
    this.all = all;
  }

  /** Either object may be a null. */
  void body(int column, Layout layout, Value before, Value after, Forcing forcing) {
    Map<String, Value> old = present(before);
    Map<String, Value> now = present(after);
    List<Entry> blocks = new ArrayList<>();
    layout
        .blocks()
        .forEach(
            (name, nested) -> {
              Value was = Objects.requireNonNullElse(old.remove(name), Value.ofNull());
              Value is = Objects.requireNonNullElse(now.remove(name), Value.ofNull());
              blocks.addAll(entries(name, nested, was, is, forcing.into(name)));
            });
    values.attributes(column, old, now, forcing, all);
    int hidden = 0;
    for (Entry block : blocks) {
      if (block.pair().unchanged() && !all) {
        hidden++;
      } else {
        page.line("");
        block(column, block);
      }
    }
    if (hidden > 0) {
      page.line("");
      values.hidden(column, hidden, "block");
    }
  }

  private void block(int column, Entry block) {
    Value before = Objects.requireNonNullElse(block.pair().before(), Value.ofNull());
    Value after = Objects.requireNonNullElse(block.pair().after(), Value.ofNull());
    Symbol symbol = block.pair().unchanged() ? Symbol.KEEP : Symbol.CHANGE;
    if (before.isNull() || after.isNull()) {
      symbol = before.isNull() ? Symbol.ADD : Symbol.REMOVE;
    }
    if (isOpaque(before) || isOpaque(after)) {
      String word =
          before.isMarked() || after.isMarked() ? " (sensitive value)" : " (known after apply)";
      page.line(column, symbol, block.header() + word + block.forcing().whole().note(page));
      return;
    }
    page.line(column, symbol, block.header() + " {" + block.forcing().note(page));
    body(column + ValueDiff.INDENT, block.layout(), before, after, block.forcing());
    page.line(column, Symbol.KEEP, "}");
  }

  private static List<Entry> entries(
      String name, Layout.Nested nested, Value before, Value after, Forcing forcing) {
    Layout layout = nested.layout();
    NestedSchema.Nesting nesting =
        isOpaque(before) || isOpaque(after) ? NestedSchema.Nesting.SINGLE : nested.nesting();
    // A path that ends at the block type is about each of its blocks.
    Function<Forcing, Forcing> orAll =
        inner -> forcing.paths().contains(List.<ValuePath.Step>of()) ? forcing.whole() : inner;
    return switch (nesting) {
      case SINGLE, GROUP ->
          before.isNull() && after.isNull()
              ? List.of()
              : List.of(new Entry(name, layout, new Pair(0, before, after), forcing));
      case LIST ->
          Pair.byIndex(elements(before), elements(after)).stream()
              .map(pair -> new Entry(name, layout, pair, orAll.apply(forcing.into(pair.index()))))
              .toList();
      case SET ->
          Pair.byValue(elements(before), elements(after)).stream()
              .map(pair -> new Entry(name, layout, pair, forcing.whole()))
              .toList();
      case MAP -> {
        Map<String, Value> old = present(before);
        Map<String, Value> now = present(after);
        yield Stream.concat(old.keySet().stream(), now.keySet().stream())
            .distinct()
            .sorted(Text.ORDER)
            .map(
                key ->
                    new Entry(
                        name + " " + Text.quote(key),
                        layout,
                        new Pair(0, old.get(key), now.get(key)),
                        orAll.apply(forcing.into(key))))
            .toList();
      }
    };
  }

  private static boolean isOpaque(Value value) {
    return value.isMarked() || !value.isKnown();
  }

  private static List<Value> elements(Value value) {
    return value.isNull() ? List.of() : value.elements();
  }

  private static Map<String, Value> present(Value object) {
    Map<String, Value> attributes =
        new LinkedHashMap<>(object.isPresent() ? object.attributes() : Map.of());
    attributes.values().removeIf(Value::isNull);
    return attributes;
  }
}
