package dev.sutler.schemas.api;

import java.util.List;

/**
 * An error, as {@code application/problem+json}.
 *
 * @param title the status's name
 * @param detail the cause and the remedy
 * @param reason {@code refused}, {@code unauthenticated}, {@code forbidden}, {@code not_found},
 *     {@code conflict}, {@code unavailable} or {@code failed}
 */
public record ProblemDocument(
    String title, int status, String detail, String reason, List<DiagnosticDocument> diagnostics) {
  public ProblemDocument {
    diagnostics = List.copyOf(diagnostics);
  }
}
