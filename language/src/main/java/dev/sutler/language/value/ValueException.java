package dev.sutler.language.value;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value cannot be used as asked. The message is a lower-case clause that names the path to the
 * part at fault, and never shows a marked value or the keys inside one.
 */
public class ValueException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient ValuePath path;
  private final String problem;

  public ValueException(String problem) {
    this(ValuePath.ROOT, problem, null);
  }

  public ValueException(String problem, Throwable cause) {
    this(ValuePath.ROOT, problem, cause);
  }

  private ValueException(ValuePath path, String problem, @Nullable Throwable cause) {
    super(path.steps().isEmpty() ? problem : "at " + path + ", " + problem, cause);
    this.path = path;
    this.problem = problem;
  }

  public ValuePath path() {
    return path;
  }

  /** The message without the path. */
  public String problem() {
    return problem;
  }

  ValueException under(ValuePath.Step step) {
    if (this instanceof Limits.Exceeded) {
      return this;
    }
    List<ValuePath.Step> steps = new ArrayList<>(path.steps());
    steps.add(0, step);
    return new ValueException(new ValuePath(steps), problem, getCause());
  }
}
