package dev.sutler.language.diagnostic;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Collects problems in the order found, each once, so that they are reported together. Not
 * thread-safe.
 */
public final class Diagnostics {
  private final Set<Diagnostic> found = new LinkedHashSet<>();
  private int errorCount;

  public void add(Diagnostic diagnostic) {
    if (found.add(diagnostic) && diagnostic.isError()) {
      errorCount++;
    }
  }

  public void addAll(Collection<Diagnostic> diagnostics) {
    diagnostics.forEach(this::add);
  }

  public void error(String code, String summary, String detail, @Nullable SourceRange range) {
    add(Diagnostic.error(code, summary, detail, range));
  }

  public void warning(String code, String summary, String detail, @Nullable SourceRange range) {
    add(Diagnostic.warning(code, summary, detail, range));
  }

  /** The result of {@code work}, or nothing if it throws problems, which are then collected. */
  public <T> Optional<T> attempt(Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (DiagnosticsException e) {
      addAll(e.diagnostics());
      return Optional.empty();
    }
  }

  /** Runs {@code work} and collects the problems that it throws. */
  public void collect(Runnable work) {
    try {
      work.run();
    } catch (DiagnosticsException e) {
      addAll(e.diagnostics());
    }
  }

  public boolean hasErrors() {
    return errorCount > 0;
  }

  public int errorCount() {
    return errorCount;
  }

  public List<Diagnostic> toList() {
    return List.copyOf(found);
  }

  /** The problems by file and position, for those that were not found in reading order. */
  public List<Diagnostic> inReadingOrder() {
    Comparator<SourceRange> byPlace =
        Comparator.comparing((SourceRange range) -> range.file().name())
            .thenComparingInt(SourceRange::start);
    return found.stream()
        .sorted(Comparator.comparing(Diagnostic::range, Comparator.nullsFirst(byPlace)))
        .toList();
  }

  /** Throws all that was collected, warnings included, if any of it is an error. */
  public void throwIfErrors() {
    if (hasErrors()) {
      throw new DiagnosticsException(toList());
    }
  }
}
