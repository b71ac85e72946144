package dev.sutler.activities.plugin;

import dev.sutler.activities.provider.Problem;
import java.util.List;

/** Ends an {@link Exchange} with errors. */
final class Refused extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Problem> problems;

  Refused(List<Problem> problems) {
    super(null, null, false, false);
    this.problems = List.copyOf(problems);
  }

  Refused(String code, String summary, String detail) {
    this(List.of(Problem.error(code, summary, detail)));
  }

  List<Problem> problems() {
    return problems;
  }
}
