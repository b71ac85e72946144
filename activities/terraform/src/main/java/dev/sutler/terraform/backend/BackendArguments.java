package dev.sutler.terraform.backend;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.base.digest.Digest;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reduces a backend's arguments to those that say where its state is. Credentials are dropped and
 * the other values become digests, so the result may be stored.
 */
public final class BackendArguments {
  /** Stands for a value that is not a constant. */
  static final String UNKNOWN = "?";

  /** Begins the digest of a path that means another file in each copy of a folder. */
  static final String RELATIVE = "relative:";

  private static final Pattern CREDENTIAL =
      Pattern.compile("(?i).*(token|secret|pass|user|credential|auth|sig|cert|[_-]key|apikey).*");
  private static final Pattern LOGIN = Pattern.compile("(?<=://)[^/]*@");
  private static final Pattern PG_SETTING = Pattern.compile("(\\w+)\\s*=\\s*('[^']*'|\\S+)");

  private BackendArguments() {}

  /** From an object. A nested argument is named as {@code workspaces.name}. */
  public static Map<String, String> of(String type, Value arguments) {
    return of(type, ValueJson.write(withoutUnknowns(arguments)));
  }

  static Map<String, String> of(String type, JsonNode arguments) {
    Map<String, String> flat = new TreeMap<>();
    flatten("", arguments, flat);
    return of(type, flat);
  }

  static Map<String, String> of(String type, Map<String, String> arguments) {
    BackendType kind = BackendType.named(type);
    Map<String, String> kept = new TreeMap<>();
    arguments.forEach(
        (written, value) -> {
          String name = written.equals("endpoints.s3") ? "endpoint" : written;
          if (!value.isEmpty() && kind.locatesBy(name)) {
            kept.put(name, reduced(type, name, value));
          }
        });
    return kept;
  }

  static boolean isCredential(String name) {
    return CREDENTIAL.matcher(name).matches();
  }

  public static String digest(Object... items) {
    Digest digest = new Digest();
    digest.add(items);
    return digest.finish();
  }

  private static Value withoutUnknowns(Value value) {
    if (value.isWhollyKnown()) {
      return value;
    }
    return value.isKnown()
        ? value.mapParts((step, part) -> withoutUnknowns(part))
        : Value.of(UNKNOWN);
  }

  private static void flatten(String name, JsonNode value, Map<String, String> into) {
    if (value.isObject()) {
      String prefix = name.isEmpty() ? "" : name + ".";
      value.properties().forEach(part -> flatten(prefix + part.getKey(), part.getValue(), into));
    } else if (value.isArray() && value.path(0).isObject()) {
      flatten(name, value.get(0), into);
    } else if (value.isArray()) {
      List<String> words = new ArrayList<>();
      value.forEach(word -> words.add(word.asText()));
      into.put(name, words.stream().sorted().collect(Collectors.joining(",")));
    } else if (!value.isNull()) {
      into.put(name, value.asText());
    }
  }

  private static String reduced(String type, String name, String value) {
    if (type.equals(BackendLocation.SUTLER) || value.equals(UNKNOWN)) {
      return value;
    }
    if (type.equals("local")) {
      return (value.startsWith("/") ? "" : RELATIVE) + digest(value.replaceFirst("^(\\./)+", ""));
    }
    if (value.contains("://")) {
      return digest(withoutCredentials(value));
    }
    if (name.equals("conn_str")) {
      return digest(
          PG_SETTING
              .matcher(value)
              .results()
              .filter(setting -> List.of("host", "port", "dbname").contains(setting.group(1)))
              .map(setting -> setting.group(1) + "=" + setting.group(2))
              .sorted()
              .toList());
    }
    return digest(value);
  }

  private static String withoutCredentials(String url) {
    String[] parts = LOGIN.matcher(url).replaceFirst("").split("[?&]", -1);
    return parts[0].replaceFirst("/$", "")
        + Arrays.stream(parts)
            .skip(1)
            .filter(pair -> !isCredential(pair.split("=", 2)[0]) && !pair.startsWith("ssl"))
            .sorted()
            .toList();
  }
}
