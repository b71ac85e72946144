package dev.sutler.base.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.base.failure.NonRetryableException;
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
public record DownloadResponse(URI url, int status, Map<String, String> headers, String body) {

  public Optional<String> header(String name) {
    return Optional.ofNullable(headers.get(name.toLowerCase(Locale.ROOT)));
  }

  /** This reply, or a {@link NonRetryableException} if it is no success. */
  public DownloadResponse orRefuse() {
    if (status / 100 != 2) {
      String remedy = status == 401 || status == 403 ? " Check the credentials for that host." : "";
      throw new NonRetryableException("%s.%s".formatted(this, remedy));
    }
    return this;
  }

  /** The body of a success, or a {@link NonRetryableException}. */
  public JsonNode json() {
    try {
      return new ObjectMapper().readTree(orRefuse().body());
    } catch (IOException e) {
      throw new NonRetryableException(this + ", but not with JSON.", e);
    }
  }

  @Override
  public String toString() {
    return Urls.redact(url.toString()) + " answered with the status " + status;
  }
}
