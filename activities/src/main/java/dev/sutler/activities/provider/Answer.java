package dev.sutler.activities.provider;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticsException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a provider answered, with its warnings, or the errors that kept it from answering.
 *
 * @param value null exactly if one of the problems is an error
 */
public record Answer<T>(@Nullable T value, List<Problem> problems) {
  public Answer {
    problems = List.copyOf(problems);
  }

  public static <T> Answer<T> of(T value) {
    return new Answer<>(value, List.of());
  }

  public static <T> Answer<T> failed(Problem error) {
    return new Answer<>(null, List.of(error));
  }

  /**
   * The value.
   *
   * @param place gives a problem its place
   * @throws DiagnosticsException with all problems, if there is no value
   */
  public T orThrow(Function<Problem, Diagnostic> place, Consumer<Diagnostic> warnings) {
    List<Diagnostic> placed = problems.stream().map(place).toList();
    if (value == null) {
      throw new DiagnosticsException(placed);
    }
    placed.forEach(warnings);
    return value;
  }

  /** The value, for callers that have no place to point at and nobody to warn. */
  public T orThrow() {
    return orThrow(Problem::diagnostic, warning -> {});
  }

  @Override
  public String toString() {
    return value == null ? "failure" : "answer";
  }
}
