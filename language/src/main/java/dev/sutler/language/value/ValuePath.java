package dev.sutler.language.value;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The way from a value to one of its parts, such as {@code .disks[0]["size"]}. */
public record ValuePath(List<Step> steps) {
  public static final ValuePath ROOT = new ValuePath(List.of());

  public ValuePath {
    steps = List.copyOf(steps);
  }

  /** One step inwards. */
  @JsonTypeInfo(use = JsonTypeInfo.Id.DEDUCTION)
  @JsonSubTypes({
    @JsonSubTypes.Type(Attribute.class),
    @JsonSubTypes.Type(Key.class),
    @JsonSubTypes.Type(Index.class)
  })
  public sealed interface Step {}

  /** Into an object. */
  public record Attribute(String name) implements Step {
    @Override
    public String toString() {
      return "." + name;
    }
  }

  /** Into a map. */
  public record Key(String key) implements Step {
    @Override
    public String toString() {
      return "[" + Text.quote(key) + "]";
    }
  }

  /** Into a list, a tuple or a set. */
  public record Index(int index) implements Step {
    @Override
    public String toString() {
      return "[" + index + "]";
    }
  }

  public ValuePath then(Step step) {
    List<Step> longer = new ArrayList<>(steps);
    longer.add(step);
    return new ValuePath(longer);
  }

  static Step into(Type mapping, String name) {
    return mapping instanceof Type.ObjectOf ? new Attribute(name) : new Key(name);
  }

  @Override
  public String toString() {
    return steps.stream().map(Step::toString).collect(Collectors.joining());
  }
}
