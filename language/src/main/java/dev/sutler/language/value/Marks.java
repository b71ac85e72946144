package dev.sutler.language.value;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Taking marks off a value and putting them back, for places that cannot carry them. */
public final class Marks {
  private Marks() {}

  /** The marks on one part of a value. */
  public record AtPath(ValuePath path, Set<Mark> marks) {
    public AtPath {
      marks = union(Set.of(), marks);
    }
  }

  public static Set<Mark> union(Set<Mark> first, Set<Mark> second) {
    if (first.containsAll(second)) {
      return first;
    }
    Set<Mark> both = EnumSet.copyOf(second);
    both.addAll(first);
    return Collections.unmodifiableSet(both);
  }

  /** Every mark at any depth of any of the values. */
  public static Set<Mark> within(Collection<Value> values) {
    Set<Mark> all = Set.of();
    for (Value value : values) {
      all = union(all, value.deepMarks());
    }
    return all;
  }

  /** Where the value has marks, outermost first. */
  public static List<AtPath> byPath(Value value) {
    List<AtPath> found = new ArrayList<>();
    collect(value, ValuePath.ROOT, found);
    return List.copyOf(found);
  }

  /**
   * Adds marks by path. A path that ends inside an unknown marks the unknown, so that no secret is
   * missed; one that leads nowhere is dropped. Map keys and attribute names match each other.
   */
  public static Value apply(Value value, List<AtPath> marks) {
    return apply(value, marks, 0);
  }

  private static Value apply(Value value, List<AtPath> marks, int depth) {
    Map<ValuePath.Step, List<AtPath>> deeper = new HashMap<>();
    Value marked = value;
    for (AtPath at : marks) {
      if (at.path().steps().size() == depth || !value.isKnown()) {
        marked = marked.withMarks(at.marks());
      } else {
        deeper
            .computeIfAbsent(asKey(at.path().steps().get(depth)), step -> new ArrayList<>())
            .add(at);
      }
    }
    return deeper.isEmpty()
        ? marked
        : marked.mapParts(
            (step, part) -> apply(part, deeper.getOrDefault(asKey(step), List.of()), depth + 1));
  }

  private static ValuePath.Step asKey(ValuePath.Step step) {
    return step instanceof ValuePath.Attribute attribute
        ? new ValuePath.Key(attribute.name())
        : step;
  }

  private static void collect(Value value, ValuePath path, List<AtPath> found) {
    if (value.isMarked()) {
      found.add(new AtPath(path, value.marks()));
    }
    if (value.unmarked().deepMarks().isEmpty()) {
      return;
    }
    if (Types.isMapping(value.type())) {
      value
          .attributes()
          .forEach(
              (name, part) -> collect(part, path.then(ValuePath.into(value.type(), name)), found));
    } else {
      for (int i = 0; i < value.size(); i++) {
        collect(value.elements().get(i), path.then(new ValuePath.Index(i)), found);
      }
    }
  }
}
