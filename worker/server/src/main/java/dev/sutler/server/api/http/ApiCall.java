package dev.sutler.server.api.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.Services;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/**
 * One request, as its route sees it.
 *
 * @param segments the decoded values of the route's placeholders
 */
public record ApiCall(
    Request request,
    Bearer bearer,
    Map<String, String> segments,
    QueryParameters query,
    ApiLimits limits) {
  /** What {@code curl -d} calls any body. */
  private static final String FORM = "application/x-www-form-urlencoded";

  public Services services() {
    return bearer.services();
  }

  public String segment(String name) {
    return Objects.requireNonNull(segments.get(name));
  }

  public @Nullable String header(String name) {
    return request.getHeaders().get(name);
  }

  /** Whether the Accept header puts this type before the usual one. */
  public boolean prefers(String type, String usual) {
    return request.getHeaders().getQualityCSV(HttpHeader.ACCEPT).stream()
        .map(ApiCall::withoutParameters)
        .filter(accepted -> accepted.equals(type) || accepted.equals(usual))
        .findFirst()
        .filter(type::equals)
        .isPresent();
  }

  public InputStream body(long largest) {
    return new LimitedBody(request, largest, limits.idle());
  }

  /** The body, which is an empty object if there is none. */
  public JsonNode json() {
    return ApiJson.read(jsonBytes(ApiLimits.BODY_BYTES));
  }

  /** The body, which must not claim to be anything but JSON. */
  public byte[] jsonBytes(long largest) {
    String type = request.getHeaders().get(HttpHeader.CONTENT_TYPE);
    boolean otherType =
        type != null && !List.of(ApiReply.JSON, FORM).contains(withoutParameters(type));
    if (request.getLength() != 0
        && (otherType || request.getHeaders().contains(HttpHeader.CONTENT_ENCODING))) {
      throw new HttpRefusal(
          HttpStatus.UNSUPPORTED_MEDIA_TYPE_415,
          "Send the body uncompressed, as Content-Type: application/json.");
    }
    return bytes(largest);
  }

  /** The whole body, whatever it claims to be. */
  public byte[] bytes(long largest) {
    try {
      return body(largest).readAllBytes();
    } catch (IOException e) {
      throw new ServiceException(
          ServiceException.Reason.REFUSED, "The body did not arrive whole.", e);
    }
  }

  private static String withoutParameters(String type) {
    return type.split(";", -1)[0].strip().toLowerCase(Locale.ROOT);
  }
}
