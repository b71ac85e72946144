package dev.sutler.activities.registry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.activities.journal.Refusal;
import dev.sutler.schemas.Json;
import java.io.IOException;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A server's answer.
 *
 * @param url where it came from, after redirects
 * @param headers by their names in lower case
 * @param body empty unless the status is a success
 */
public record Reply(URI url, int status, Map<String, String> headers, String body) {

  public Optional<String> header(String name) {
    return Optional.ofNullable(headers.get(name.toLowerCase(Locale.ROOT)));
  }

  /** This reply, or a {@link Refusal} if it is no success. */
  public Reply orRefuse() {
    if (status / 100 != 2) {
      String remedy = status == 401 || status == 403 ? " Check the credentials for that host." : "";
      throw new Refusal("%s.%s".formatted(this, remedy));
    }
    return this;
  }

  /** The body of a success, or a {@link Refusal}. */
  public JsonNode json() {
    try {
      return Json.newMapper().readTree(orRefuse().body());
    } catch (IOException e) {
      throw new Refusal(this + ", but not with JSON.", e);
    }
  }

  @Override
  public String toString() {
    return Urls.redact(url.toString()) + " answered with the status " + status;
  }
}
