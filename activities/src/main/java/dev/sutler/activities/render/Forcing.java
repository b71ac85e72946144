package dev.sutler.activities.render;

import dev.sutler.language.value.ValuePath;
import java.util.List;
import java.util.Set;

/** The parts of a value whose change forces a replacement, as paths from that value. */
record Forcing(List<List<ValuePath.Step>> paths) {
  static final Forcing NONE = new Forcing(List.of());

  static Forcing of(List<ValuePath> paths) {
    return new Forcing(paths.stream().map(ValuePath::steps).toList());
  }

  Forcing into(String name) {
    return into(Set.of(new ValuePath.Attribute(name), new ValuePath.Key(name)));
  }

  Forcing into(int index) {
    return into(Set.of(new ValuePath.Index(index)));
  }

  private Forcing into(Set<ValuePath.Step> steps) {
    return new Forcing(
        paths.stream()
            .filter(path -> !path.isEmpty() && steps.contains(path.get(0)))
            .map(path -> path.subList(1, path.size()))
            .toList());
  }

  /** For a value whose parts are not shown, or have no paths: it answers for them. */
  Forcing whole() {
    return paths.isEmpty() ? this : new Forcing(List.of(List.of()));
  }

  /** The remark for the value's first line, or nothing. */
  String note(Page page) {
    return paths.contains(List.<ValuePath.Step>of())
        ? page.styled(Symbol.REMOVE.colour, " # forces replacement")
        : "";
  }
}
