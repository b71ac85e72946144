package dev.sutler.terraform.render;

import dev.sutler.language.schema.NestedSchema;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValuePath;
import dev.sutler.terraform.plan.BlockLayout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes what changes in the body of a resource: its attributes, and then its nested blocks. */
final class BlockDiff {
  private record Entry(String header, BlockLayout layout, ElementPair pair, ReplacePaths forcing) {}

  private final TextBuilder out;
  private final ValueDiff values;
  private final boolean all;

  /** With {@code all}, what is unchanged is shown too. */
  BlockDiff(TextBuilder out, boolean all) {
    this.out = out;
    this.values = new ValueDiff(out);
    this.all = all;
  }

  /** Either object may be a null. */
  void body(int column, BlockLayout layout, Value before, Value after, ReplacePaths forcing) {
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
        out.line("");
        block(column, block);
      }
    }
    if (hidden > 0) {
      out.line("");
      values.hidden(column, hidden, "block");
    }
  }

  private void block(int column, Entry block) {
    Value before = Objects.requireNonNullElse(block.pair().before(), Value.ofNull());
    Value after = Objects.requireNonNullElse(block.pair().after(), Value.ofNull());
    ActionSymbol symbol = block.pair().unchanged() ? ActionSymbol.KEEP : ActionSymbol.CHANGE;
    if (before.isNull() || after.isNull()) {
      symbol = before.isNull() ? ActionSymbol.ADD : ActionSymbol.REMOVE;
    }
    if (isOpaque(before) || isOpaque(after)) {
      String word =
          before.isMarked() || after.isMarked() ? " (sensitive value)" : " (known after apply)";
      out.line(column, symbol, block.header() + word + block.forcing().whole().note(out));
      return;
    }
    out.line(column, symbol, block.header() + " {" + block.forcing().note(out));
    body(column + ValueDiff.INDENT, block.layout(), before, after, block.forcing());
    out.line(column, ActionSymbol.KEEP, "}");
  }

  private static List<Entry> entries(
      String name, BlockLayout.Nested nested, Value before, Value after, ReplacePaths forcing) {
    BlockLayout layout = nested.layout();
    NestedSchema.Nesting nesting =
        isOpaque(before) || isOpaque(after) ? NestedSchema.Nesting.SINGLE : nested.nesting();
    // A path that ends at the block type is about each of its blocks.
    Function<ReplacePaths, ReplacePaths> orAll =
        inner -> forcing.paths().contains(List.<ValuePath.Step>of()) ? forcing.whole() : inner;
    return switch (nesting) {
      case SINGLE, GROUP ->
          before.isNull() && after.isNull()
              ? List.of()
              : List.of(new Entry(name, layout, new ElementPair(0, before, after), forcing));
      case LIST ->
          ElementPair.byIndex(elements(before), elements(after)).stream()
              .map(pair -> new Entry(name, layout, pair, orAll.apply(forcing.into(pair.index()))))
              .toList();
      case SET ->
          ElementPair.byValue(elements(before), elements(after)).stream()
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
                        new ElementPair(0, old.get(key), now.get(key)),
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
