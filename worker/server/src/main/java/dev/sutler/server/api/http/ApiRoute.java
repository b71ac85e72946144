package dev.sutler.server.api.http;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * One operation.
 *
 * @param path as in the OpenAPI file, with placeholders in braces
 * @param parameters the names that its query may have
 */
public record ApiRoute(
    String method, String path, List<String> parameters, Function<ApiCall, ApiReply> action) {
  /** Takes the method and the path after {@code /v1/}, such as {@code GET stacks}. */
  public static ApiRoute of(
      String operation, Function<ApiCall, ApiReply> action, String... parameters) {
    String[] parts = operation.split(" ", 2);
    return new ApiRoute(parts[0], "/v1/" + parts[1], List.of(parameters), action);
  }

  /** The values of the placeholders, if the decoded segments are of this path. */
  public Optional<Map<String, String>> match(List<String> segments) {
    String[] wanted = path.split("/", -1);
    if (wanted.length != segments.size()) {
      return Optional.empty();
    }
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < wanted.length; i++) {
      if (wanted[i].startsWith("{") && !segments.get(i).isEmpty()) {
        values.put(wanted[i].substring(1, wanted[i].length() - 1), segments.get(i));
      } else if (!wanted[i].equals(segments.get(i))) {
        return Optional.empty();
      }
    }
    return Optional.of(values);
  }
}
