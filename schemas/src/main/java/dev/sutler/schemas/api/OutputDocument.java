package dev.sutler.schemas.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * An output, as in {@code output -json}.
 *
 * @param type in Terraform's JSON notation; null if the value is
 * @param value null if it is sensitive and the token lacks the role {@code secrets}
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record OutputDocument(boolean sensitive, @Nullable JsonNode type, @Nullable JsonNode value) {
  @Override
  public String toString() {
    return sensitive ? "(sensitive value)" : String.valueOf(value);
  }
}
