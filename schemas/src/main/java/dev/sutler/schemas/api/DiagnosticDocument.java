package dev.sutler.schemas.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * One problem.
 *
 * @param severity {@code error} or {@code warning}
 * @param code a stable name for the kind of problem
 * @param address the instance that it is about
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record DiagnosticDocument(
    String severity,
    String code,
    String summary,
    String detail,
    @Nullable String address,
    @Nullable Place place) {

  /** Lines and columns count from 1, and the end is the first position after the place. */
  public record Place(String file, int line, int column, int endLine, int endColumn) {}
}
