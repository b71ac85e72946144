package dev.sutler.schemas.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a list.
 *
 * @param next what to pass as {@code after} for the part that follows; null after the last
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record PageDocument<T>(List<T> items, @Nullable String next) {
  public PageDocument {
    items = List.copyOf(items);
  }
}
