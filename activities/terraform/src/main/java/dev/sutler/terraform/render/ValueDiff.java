package dev.sutler.terraform.render;

import dev.sutler.language.value.Text;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.plan.BlockLayout;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writes the differences between values in the layout of a Terraform plan. */
final class ValueDiff {
  static final int INDENT = ValueText.INDENT;

  /** These tell a reader which object it is, so they are shown even when unchanged. */
  private static final Set<String> IDENTIFYING = Set.of("id", "name", "tags");

  private final TextBuilder out;
  private final ValueText text;

  ValueDiff(TextBuilder out) {
    this.out = out;
    this.text = new ValueText(out);
  }

  /** The attributes of a resource that is only shown. */
  void resource(int column, Value object) {
    new BlockDiff(out, true).body(column, BlockLayout.FLAT, object, object, ReplacePaths.NONE);
  }

  /** Attributes or outputs, of which the unchanged ones are counted unless {@code all} is set. */
  void attributes(
      int column,
      Map<String, Value> before,
      Map<String, Value> after,
      ReplacePaths forcing,
      boolean all) {
    entries(column, before, after, forcing, false, name -> all || IDENTIFYING.contains(name));
  }

  void hidden(int column, int count, String noun) {
    if (count > 0) {
      String what = "# (%d unchanged %s%s hidden)".formatted(count, noun, count == 1 ? "" : "s");
      out.line(column, ActionSymbol.KEEP, out.faint(what));
    }
  }

  private void entries(
      int column,
      Map<String, Value> before,
      Map<String, Value> after,
      ReplacePaths forcing,
      boolean map,
      Predicate<String> alwaysShown) {
    Set<String> names = new TreeSet<>(Text.ORDER);
    names.addAll(before.keySet());
    names.addAll(after.keySet());
    ValueText.Labels labels = new ValueText.Labels(names, map);
    int hidden = 0;
    for (String name : names) {
      ElementPair pair = new ElementPair(0, before.get(name), after.get(name));
      if (pair.unchanged() && !alwaysShown.test(name)) {
        hidden++;
      } else {
        difference(column, labels.of(name), pair, "", forcing.into(name));
      }
    }
    hidden(column, hidden, map ? "element" : "attribute");
  }

  private void difference(
      int column, String label, ElementPair pair, String comma, ReplacePaths forcing) {
    Value before = pair.before();
    Value after = pair.after();
    String end = comma + forcing.whole().note(out);
    if (before == null) {
      text.write(column, ActionSymbol.ADD, label, Objects.requireNonNull(after), end);
    } else if (after == null) {
      String arrow = label.isEmpty() ? "" : out.faint(" -> null");
      text.write(column, ActionSymbol.REMOVE, label, before, arrow + end);
    } else if (before.equals(after)) {
      text.write(column, ActionSymbol.KEEP, label, after, comma);
    } else if (before.isMarked() || after.isMarked()) {
      out.line(column, ActionSymbol.CHANGE, label + "(sensitive value)" + end);
    } else if (both(before, after, Types::isMapping)) {
      boolean map = after.type() instanceof Type.MapOf;
      out.line(column, ActionSymbol.CHANGE, label + "{" + forcing.note(out));
      entries(
          column + INDENT,
          before.attributes(),
          after.attributes(),
          forcing,
          map,
          name -> !map && IDENTIFYING.contains(name));
      out.line(column, ActionSymbol.KEEP, "}" + comma);
    } else if (both(before, after, Types::isSequence)) {
      out.line(column, ActionSymbol.CHANGE, label + "[" + forcing.whole().note(out));
      elements(column + INDENT, before, after);
      out.line(column, ActionSymbol.KEEP, "]" + comma);
    } else if (ValueText.json(before).isPresent() && ValueText.json(after).isPresent()) {
      ElementPair decoded =
          new ElementPair(
              0, ValueText.json(before).orElseThrow(), ValueText.json(after).orElseThrow());
      String remark = decoded.unchanged() ? " # whitespace changes" : "";
      out.line(column, ActionSymbol.CHANGE, label + "jsonencode(" + remark + forcing.note(out));
      difference(column + INDENT, "", decoded, "", ReplacePaths.NONE);
      out.line(column, ActionSymbol.KEEP, ")" + comma);
    } else if (both(before, after, Type.STRING::equals)
        && (before.asString() + after.asString()).contains("\n")) {
      out.line(column, ActionSymbol.CHANGE, label + "<<-EOT" + forcing.note(out));
      lines(column + INDENT, before.asString(), after.asString());
      out.line(column, ActionSymbol.KEEP, "EOT" + comma);
    } else if (ValueText.oneLine(after).isPresent()) {
      String arrow = " -> " + ValueText.oneLine(after).orElseThrow();
      text.write(column, ActionSymbol.CHANGE, ActionSymbol.REMOVE, label, before, arrow + end);
    } else {
      text.write(column, ActionSymbol.REMOVE, label, before, comma);
      text.write(column, ActionSymbol.ADD, label, after, end);
    }
  }

  /** In a list, the neighbours of a change are shown so that a reader can find its place. */
  private void elements(int column, Value before, Value after) {
    boolean set = after.type() instanceof Type.SetOf;
    List<ElementPair> pairs;
    if (set) {
      pairs = ElementPair.byValue(before.elements(), after.elements());
    } else if (before.size() == after.size()) {
      pairs = ElementPair.byIndex(before.elements(), after.elements());
    } else {
      pairs = ElementPair.aligned(before.elements(), after.elements());
    }
    int reach = set ? 0 : 1;
    int hidden = 0;
    for (int i = 0; i < pairs.size(); i++) {
      List<ElementPair> near =
          pairs.subList(Math.max(0, i - reach), Math.min(pairs.size(), i + reach + 1));
      if (near.stream().allMatch(ElementPair::unchanged)) {
        hidden++;
        continue;
      }
      if (!set) {
        hidden(column, hidden, "element");
        hidden = 0;
      }
      difference(column, "", pairs.get(i), ",", ReplacePaths.NONE);
    }
    hidden(column, hidden, "element");
  }

  private void lines(int column, String before, String after) {
    boolean bothEnded = before.endsWith("\n") && after.endsWith("\n");
    for (ElementPair pair :
        ElementPair.aligned(linesOf(before, bothEnded), linesOf(after, bothEnded))) {
      ActionSymbol changed = pair.before() == null ? ActionSymbol.ADD : ActionSymbol.REMOVE;
      Value line = Objects.requireNonNullElse(pair.before(), pair.after());
      out.line(
          column,
          pair.unchanged() ? ActionSymbol.KEEP : changed,
          TextBuilder.printable(line.asString()));
    }
  }

  /** A carriage return or a final newline may be all that changes, so neither is dropped. */
  private static List<Value> linesOf(String text, boolean dropLast) {
    String kept = dropLast ? text.substring(0, text.length() - 1) : text;
    return Stream.of(kept.split("\n", -1)).map(Value::of).toList();
  }

  private static boolean both(Value before, Value after, Predicate<Type> kind) {
    return before.isPresent()
        && after.isPresent()
        && kind.test(before.type())
        && kind.test(after.type());
  }
}
