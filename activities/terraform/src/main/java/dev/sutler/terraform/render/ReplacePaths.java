package dev.sutler.terraform.render;

import dev.sutler.language.value.ValuePath;
import java.util.List;
import java.util.Set;

/** The parts of a value whose change forces a replacement, as paths from that value. */
record ReplacePaths(List<List<ValuePath.Step>> paths) {
  static final ReplacePaths NONE = new ReplacePaths(List.of());

  static ReplacePaths of(List<ValuePath> paths) {
    return new ReplacePaths(paths.stream().map(ValuePath::steps).toList());
  }

  ReplacePaths into(String name) {
    return into(Set.of(new ValuePath.Attribute(name), new ValuePath.Key(name)));
  }

  ReplacePaths into(int index) {
    return into(Set.of(new ValuePath.Index(index)));
  }

  private ReplacePaths into(Set<ValuePath.Step> steps) {
    return new ReplacePaths(
        paths.stream()
            .filter(path -> !path.isEmpty() && steps.contains(path.get(0)))
            .map(path -> path.subList(1, path.size()))
            .toList());
  }

  /** For a value whose parts are not shown, or have no paths: it answers for them. */
  ReplacePaths whole() {
    return paths.isEmpty() ? this : new ReplacePaths(List.of(List.of()));
  }

  /** The remark for the value's first line, or nothing. */
  String note(TextBuilder out) {
    return paths.contains(List.<ValuePath.Step>of())
        ? out.styled(ActionSymbol.REMOVE.colour, " # forces replacement")
        : "";
  }
}
