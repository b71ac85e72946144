package dev.sutler.server.settings;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The settings file under the environment, as text. A variable that is empty counts as unset. */
record SettingVariables(Map<String, String> file, Map<String, String> environment) {
  private static final String FROM_FILE = "_FILE";
  // These end in _FILE by their own right: the path is the value.
  private static final Pattern PATHS =
      Pattern.compile("TEMPORAL_CONFIG_FILE|SUTLER_KAFKA_SASL_OAUTHBEARER_ASSERTION.*_FILE");

  /** The value of {@code NAME}, or the text of the file that {@code NAME_FILE} names. */
  Optional<String> get(String name) {
    return in(environment, name).or(() -> in(file, name));
  }

  /** Every setting whose name starts like this. */
  SortedMap<String, String> startingWith(String prefix) {
    SortedMap<String, String> found = new TreeMap<>();
    Stream.concat(file.keySet().stream(), environment.keySet().stream())
        .filter(name -> name.startsWith(prefix))
        .map(name -> PATHS.matcher(name).matches() ? name : name.replaceFirst(FROM_FILE + "$", ""))
        .forEach(name -> get(name).ifPresent(value -> found.put(name, value)));
    return found;
  }

  boolean isInEnvironment(String name) {
    return in(environment, name).isPresent();
  }

  static Optional<String> plain(Map<String, String> source, String name) {
    return Optional.ofNullable(source.get(name)).map(String::strip).filter(text -> !text.isEmpty());
  }

  private static Optional<String> in(Map<String, String> source, String name) {
    Optional<String> value = plain(source, name);
    Optional<String> path = plain(source, name + FROM_FILE);
    if (path.isEmpty()) {
      return value;
    }
    if (value.isPresent()) {
      throw new SettingsException("%s and %1$s_FILE are both set. Keep one.".formatted(name));
    }
    String what = "The file that %s_FILE names".formatted(name);
    Path file = SettingFormats.path(name + FROM_FILE, path.get(), source);
    String text = SettingsFile.text(what, file).strip();
    if (text.isEmpty()) {
      throw new SettingsException(what + " is empty. Put the value in it.");
    }
    return Optional.of(text);
  }

  @Override
  public String toString() {
    return "(hidden)";
  }
}
