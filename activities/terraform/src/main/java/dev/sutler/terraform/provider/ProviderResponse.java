package dev.sutler.terraform.provider;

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
public record ProviderResponse<T>(@Nullable T value, List<ProviderDiagnostic> problems) {
  public ProviderResponse {
    problems = List.copyOf(problems);
  }

  public static <T> ProviderResponse<T> of(T value) {
    return new ProviderResponse<>(value, List.of());
  }

  /** The value, unless one of the problems is an error. */
  static <T> ProviderResponse<T> of(T value, List<ProviderDiagnostic> problems) {
    boolean failed = problems.stream().anyMatch(ProviderDiagnostic::isError);
    return new ProviderResponse<>(failed ? null : value, problems);
  }

  public static <T> ProviderResponse<T> failed(ProviderDiagnostic error) {
    return new ProviderResponse<>(null, List.of(error));
  }

  /** The same answer with its value, if it has one, changed. */
  <R> ProviderResponse<R> map(Function<? super T, R> change) {
    return new ProviderResponse<>(value == null ? null : change.apply(value), problems);
  }

  /**
   * The value.
   *
   * @param place gives a problem its place
   * @throws DiagnosticsException with all problems, if there is no value
   */
  public T orThrow(Function<ProviderDiagnostic, Diagnostic> place, Consumer<Diagnostic> warnings) {
    List<Diagnostic> placed = problems.stream().map(place).toList();
    if (value == null) {
      throw new DiagnosticsException(placed);
    }
    placed.forEach(warnings);
    return value;
  }

  /** The value, for callers that have no place to point at and nobody to warn. */
  public T orThrow() {
    return orThrow(ProviderDiagnostic::diagnostic, warning -> {});
  }

  @Override
  public String toString() {
    return value == null ? "failure" : "answer";
  }
}
