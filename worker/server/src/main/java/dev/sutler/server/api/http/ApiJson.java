package dev.sutler.server.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.schemas.Json;
import java.io.IOException;

/** Reads requests' bodies strictly, and writes answers. */
public final class ApiJson {
  private static final ObjectMapper MAPPER =
      Json.newMapper()
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private ApiJson() {}

  /** One line, with its newline. */
  public static byte[] write(Object document) {
    try {
      return (MAPPER.writeValueAsString(document) + "\n").getBytes(UTF_8);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  /** No body reads as an empty object. The parser's message is left out, as it quotes the text. */
  static JsonNode read(byte[] body) {
    try {
      JsonNode json = MAPPER.readTree(body);
      return json.isMissingNode() ? MAPPER.createObjectNode() : json;
    } catch (IOException | NumberFormatException e) {
      JsonLocation at = e instanceof JsonProcessingException syntax ? syntax.getLocation() : null;
      throw ServiceException.refused(
          "The body is not valid JSON, or repeats a field%s."
              .formatted(
                  at == null
                      ? ""
                      : " (line %d, column %d)".formatted(at.getLineNr(), at.getColumnNr())));
    }
  }
}
