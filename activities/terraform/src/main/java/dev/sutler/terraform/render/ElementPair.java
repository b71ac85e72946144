package dev.sutler.terraform.render;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import dev.sutler.language.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An element before and after a change, with its index. One side is null if it came or went. */
record ElementPair(int index, @Nullable Value before, @Nullable Value after) {
  boolean unchanged() {
    return Objects.equals(before, after);
  }

  static List<ElementPair> byIndex(List<Value> before, List<Value> after) {
    return IntStream.range(0, Math.max(before.size(), after.size()))
        .mapToObj(
            i ->
                new ElementPair(
                    i,
                    i < before.size() ? before.get(i) : null,
                    i < after.size() ? after.get(i) : null))
        .toList();
  }

  /** For sets, whose elements have nothing but their value to be known by. */
  static List<ElementPair> byValue(List<Value> before, List<Value> after) {
    Set<Value> old = new HashSet<>(before);
    Set<Value> now = new HashSet<>(after);
    return Stream.concat(
            before.stream().map(one -> new ElementPair(0, one, now.contains(one) ? one : null)),
            after.stream()
                .filter(one -> !old.contains(one))
                .map(one -> new ElementPair(0, null, one)))
        .toList();
  }

  /** Keeps as many elements as it can, in their order. Between them, what goes comes first. */
  static List<ElementPair> aligned(List<Value> before, List<Value> after) {
    List<ElementPair> pairs = new ArrayList<>();
    List<ElementPair> added = new ArrayList<>();
    for (AbstractDelta<Value> delta :
        DiffUtils.diff(before, after, new MyersDiffWithLinearSpace<Value>(), null, true)
            .getDeltas()) {
      boolean kept = delta.getType() == DeltaType.EQUAL;
      if (kept) {
        pairs.addAll(added);
        added.clear();
      }
      int index = delta.getSource().getPosition();
      for (Value old : delta.getSource().getLines()) {
        pairs.add(new ElementPair(index++, old, kept ? old : null));
      }
      index = delta.getTarget().getPosition();
      for (Value now : kept ? List.<Value>of() : delta.getTarget().getLines()) {
        added.add(new ElementPair(index++, null, now));
      }
    }
    pairs.addAll(added);
    return pairs;
  }
}
