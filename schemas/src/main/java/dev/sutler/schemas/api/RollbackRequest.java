package dev.sutler.schemas.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.schemas.Fields;
import java.util.Objects;

/** Names the state to go back to. */
public record RollbackRequest(long serial) {
  /** Reads it strictly, and throws an {@code InvalidRequestException} that names each mistake. */
  public static RollbackRequest parse(JsonNode json) {
    Fields fields = Fields.of("request", json);
    fields.require("serial");
    Long serial = fields.wholeNumber("serial");
    fields.finish();
    return new RollbackRequest(Objects.requireNonNull(serial));
  }
}
