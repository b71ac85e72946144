package dev.sutler.server.api.http;

import dev.sutler.runtime.service.ServiceException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.Fields;
import org.jspecify.annotations.Nullable;

/** The query of a request. No message repeats a value, which might be a misplaced token. */
public final class QueryParameters {
  private static final Pattern SHOWN = Pattern.compile("[\\w.-]{1,40}");

  private final Map<String, String> values = new HashMap<>();

  /** Refuses a parameter that is unknown, or given twice. */
  public QueryParameters(Request request, List<String> known) {
    for (var field : decode(request)) {
      String name = field.getName();
      if (!known.contains(name)) {
        throw ServiceException.refused(
            "%s is not a query parameter here (%s)."
                .formatted(
                    SHOWN.matcher(name).matches() ? '"' + name + '"' : "One of those given",
                    known.isEmpty() ? "there are none" : "there are " + String.join(", ", known)));
      }
      if (field.getValues().size() > 1) {
        throw wrong(name, "given once");
      }
      values.put(name, Objects.requireNonNullElse(field.getValue(), ""));
    }
  }

  public @Nullable String text(String name) {
    return values.get(name);
  }

  public Optional<String> choice(String name, String... words) {
    String value = values.get(name);
    if (value != null && !List.of(words).contains(value)) {
      throw wrong(name, String.join(" or ", words));
    }
    return Optional.ofNullable(value);
  }

  public Optional<Boolean> flag(String name) {
    return choice(name, "true", "false").map(Boolean::valueOf);
  }

  public Optional<Long> number(String name, long least, long most) {
    String value = values.get(name);
    if (value == null) {
      return Optional.empty();
    }
    long number = value.matches("[0-9]{1,18}") ? Long.parseLong(value) : -1;
    if (number < least || number > most) {
      throw wrong(
          name,
          most == Long.MAX_VALUE
              ? "a whole number, %d or more".formatted(least)
              : "a whole number from %d to %d".formatted(least, most));
    }
    return Optional.of(number);
  }

  /** The size of the page that is asked for. */
  public int limit() {
    return number("limit", 1, ApiLimits.LARGEST_PAGE)
        .map(Long::intValue)
        .orElse(ApiLimits.USUAL_PAGE);
  }

  /** The cursor of the page that is asked for. */
  public @Nullable String after() {
    String after = values.get("after");
    if (after != null && after.chars().anyMatch(Character::isISOControl)) {
      throw wrong("after", "the \"next\" of a page");
    }
    return after == null || after.isEmpty() ? null : after;
  }

  private static Fields decode(Request request) {
    try {
      return Request.extractQueryParameters(request);
    } catch (RuntimeException e) {
      throw new ServiceException(
          ServiceException.Reason.REFUSED, "The query is not URL-encoded UTF-8.", e);
    }
  }

  private static ServiceException wrong(String name, String rule) {
    return ServiceException.refused("The query parameter \"%s\" must be %s.".formatted(name, rule));
  }
}
