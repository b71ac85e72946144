package dev.sutler.language.value;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a value holds, apart from its type and its own marks. */
sealed interface Content {
  int NODE_WEIGHT = 64;

  record Absent() implements Content {}

  record Unknown(Refinements refinements) implements Content {}

  record Characters(String text) implements Content {}

  record Quantity(Real number) implements Content {}

  record Truth(boolean truth) implements Content {}

  sealed interface Composite extends Content {
    Collection<Value> parts();

    Summary summary();
  }

  record Sequence(List<Value> elements, Summary summary) implements Composite {
    @Override
    public Collection<Value> parts() {
      return elements;
    }
  }

  record Mapping(Map<String, Value> entries, Summary summary) implements Composite {
    @Override
    public Collection<Value> parts() {
      return entries.values();
    }
  }

  /** Facts about all parts at any depth, gathered once so that nobody has to walk them again. */
  record Summary(boolean known, Set<Mark> marks, long weight, int depth) {
    static Summary of(Collection<Value> parts, long keyWeight) {
      boolean known = true;
      long weight = NODE_WEIGHT + keyWeight;
      int depth = 0;
      for (Value part : parts) {
        known &= part.isWhollyKnown();
        weight += part.weight();
        depth = Math.max(depth, part.depth());
      }
      Limits.checkElements(parts.size());
      Limits.checkDepth(depth + 1);
      Limits.checkWeight(weight);
      return new Summary(known, Marks.within(parts), weight, depth + 1);
    }
  }

  static Sequence sequence(List<Value> elements) {
    return new Sequence(List.copyOf(elements), Summary.of(elements, 0));
  }

  static Mapping mapping(Map<String, Value> entries) {
    Map<String, Value> sorted = Text.sortedByKey(entries);
    long keyWeight = sorted.keySet().stream().mapToLong(String::length).sum();
    return new Mapping(sorted, Summary.of(sorted.values(), keyWeight));
  }
}
