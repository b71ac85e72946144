package dev.sutler.activities.render;

import dev.sutler.activities.plan.Layout;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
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

  private final Page page;
  private final ValueText text;

  ValueDiff(Page page) {
    this.page = page;
    this.text = new ValueText(page);
  }

  /** The attributes of a resource that is only shown. */
  void resource(int column, Value object) {
    new BlockDiff(page, true).body(column, Layout.FLAT, object, object, Forcing.NONE);
  }

  /** Attributes or outputs, of which the unchanged ones are counted unless {@code all} is set. */
  void attributes(
      int column,
      Map<String, Value> before,
      Map<String, Value> after,
      Forcing forcing,
      boolean all) {
    entries(column, before, after, forcing, false, name -> all || IDENTIFYING.contains(name));
  }

  void hidden(int column, int count, String noun) {
    if (count > 0) {
      String what = "# (%d unchanged %s%s hidden)".formatted(count, noun, count == 1 ? "" : "s");
      page.line(column, Symbol.KEEP, page.faint(what));
    }
  }

  private void entries(
      int column,
      Map<String, Value> before,
      Map<String, Value> after,
      Forcing forcing,
      boolean map,
      Predicate<String> alwaysShown) {
    Set<String> names = new TreeSet<>(Text.ORDER);
    names.addAll(before.keySet());
    names.addAll(after.keySet());
    ValueText.Labels labels = new ValueText.Labels(names, map);
    int hidden = 0;
    for (String name : names) {
      Pair pair = new Pair(0, before.get(name), after.get(name));
      if (pair.unchanged() && !alwaysShown.test(name)) {
        hidden++;
      } else {
        difference(column, labels.of(name), pair, "", forcing.into(name));
      }
    }
    hidden(column, hidden, map ? "element" : "attribute");
  }

  private void difference(int column, String label, Pair pair, String comma, Forcing forcing) {
    Value before = pair.before();
    Value after = pair.after();
    String end = comma + forcing.whole().note(page);
    if (before == null) {
      text.write(column, Symbol.ADD, label, Objects.requireNonNull(after), end);
    } else if (after == null) {
      String arrow = label.isEmpty() ? "" : page.faint(" -> null");
      text.write(column, Symbol.REMOVE, label, before, arrow + end);
    } else if (before.equals(after)) {
      text.write(column, Symbol.KEEP, label, after, comma);
    } else if (before.isMarked() || after.isMarked()) {
      page.line(column, Symbol.CHANGE, label + "(sensitive value)" + end);
    } else if (both(before, after, Types::isMapping)) {
      boolean map = after.type() instanceof Type.MapOf;
      page.line(column, Symbol.CHANGE, label + "{" + forcing.note(page));
      entries(
          column + INDENT,
          before.attributes(),
          after.attributes(),
          forcing,
          map,
          name -> !map && IDENTIFYING.contains(name));
      page.line(column, Symbol.KEEP, "}" + comma);
    } else if (both(before, after, Types::isSequence)) {
      page.line(column, Symbol.CHANGE, label + "[" + forcing.whole().note(page));
      elements(column + INDENT, before, after);
      page.line(column, Symbol.KEEP, "]" + comma);
    } else if (ValueText.json(before).isPresent() && ValueText.json(after).isPresent()) {
      Pair decoded =
          new Pair(0, ValueText.json(before).orElseThrow(), ValueText.json(after).orElseThrow());
      String remark = decoded.unchanged() ? " # whitespace changes" : "";
      page.line(column, Symbol.CHANGE, label + "jsonencode(" + remark + forcing.note(page));
      difference(column + INDENT, "", decoded, "", Forcing.NONE);
      page.line(column, Symbol.KEEP, ")" + comma);
    } else if (both(before, after, Type.STRING::equals)
        && (before.asString() + after.asString()).contains("\n")) {
      page.line(column, Symbol.CHANGE, label + "<<-EOT" + forcing.note(page));
      lines(column + INDENT, before.asString(), after.asString());
      page.line(column, Symbol.KEEP, "EOT" + comma);
    } else if (ValueText.oneLine(after).isPresent()) {
      String arrow = " -> " + ValueText.oneLine(after).orElseThrow();
      text.write(column, Symbol.CHANGE, Symbol.REMOVE, label, before, arrow + end);
    } else {
      text.write(column, Symbol.REMOVE, label, before, comma);
      text.write(column, Symbol.ADD, label, after, end);
    }
  }

  /** In a list, the neighbours of a change are shown so that a reader can find its place. */
  private void elements(int column, Value before, Value after) {
    boolean set = after.type() instanceof Type.SetOf;
    List<Pair> pairs;
    if (set) {
      pairs = Pair.byValue(before.elements(), after.elements());
    } else if (before.size() == after.size()) {
      pairs = Pair.byIndex(before.elements(), after.elements());
    } else {
      pairs = Pair.aligned(before.elements(), after.elements());
    }
    int reach = set ? 0 : 1;
    int hidden = 0;
    for (int i = 0; i < pairs.size(); i++) {
      List<Pair> near =
          pairs.subList(Math.max(0, i - reach), Math.min(pairs.size(), i + reach + 1));
      if (near.stream().allMatch(Pair::unchanged)) {
        hidden++;
        continue;
      }
      if (!set) {
        hidden(column, hidden, "element");
        hidden = 0;
      }
      difference(column, "", pairs.get(i), ",", Forcing.NONE);
    }
    hidden(column, hidden, "element");
  }

  private void lines(int column, String before, String after) {
    boolean bothEnded = before.endsWith("\n") && after.endsWith("\n");
    for (Pair pair : Pair.aligned(linesOf(before, bothEnded), linesOf(after, bothEnded))) {
      Symbol changed = pair.before() == null ? Symbol.ADD : Symbol.REMOVE;
      Value line = Objects.requireNonNullElse(pair.before(), pair.after());
      page.line(column, pair.unchanged() ? Symbol.KEEP : changed, Page.printable(line.asString()));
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
