package dev.sutler.worker.cli;

import dev.sutler.schemas.EventType;
import dev.sutler.subscribers.cmdb.Cmdb;
import dev.sutler.subscribers.http.Target;
import dev.sutler.subscribers.webhook.Signer;
import dev.sutler.worker.settings.Database;
import dev.sutler.worker.settings.Settings;
import dev.sutler.worker.settings.SettingsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The settings {@code SUTLER_<NAME>_…} of one subscriber. No message repeats a URL or a secret.
 *
 * @param name such as {@code slack}
 */
record SubscriberSettings(Settings settings, String name) {
  private static final String SQLITE = "^(?:jdbc:)?sqlite:(?://(?=/))?";

  boolean hasUrl() {
    return settings.variable(setting("URL")).isPresent();
  }

  Optional<String> group() {
    return settings.variable(setting("GROUP"));
  }

  Target target() {
    return required("URL", "the address to post to", Target::at);
  }

  Signer signer() {
    return required(
        "SECRET",
        "the key that signs each post: whsec_ and 32 random bytes in base64",
        Signer::new);
  }

  /** The caller closes it. A SQLite file's path is relative to the folder. */
  Cmdb cmdb(Path folder) {
    String url = required("URL", "the database: postgres://… or sqlite:FILE", Function.identity());
    String path = url.replaceFirst(SQLITE, "");
    if (path.equals(url) && url.contains(":")) {
      Database database = Database.parse(setting("URL"), url);
      return Cmdb.postgres(
          database.jdbcUrl(), Map.of("user", database.user(), "password", database.password()));
    }
    Path file = folder.resolve(path);
    if (Files.isDirectory(file) || !Files.isDirectory(file.resolveSibling("."))) {
      throw new SettingsException(setting("URL") + " must name a file in a folder that exists.");
    }
    return Cmdb.sqlite(file);
  }

  /** The listed types, in which a final {@code *} stands for any ending. */
  Optional<Set<EventType>> types() {
    return settings
        .variable(setting("TYPES"))
        .map(
            text -> {
              Set<EventType> types = EnumSet.noneOf(EventType.class);
              Stream.of(text.split("[,\\s]+", -1)).forEach(word -> types.addAll(matching(word)));
              return types;
            });
  }

  private List<EventType> matching(String word) {
    List<EventType> found =
        Stream.of(EventType.values())
            .filter(
                type ->
                    word.endsWith("*")
                        ? type.toString().startsWith(word.substring(0, word.length() - 1))
                        : type.toString().equals(word))
            .toList();
    if (found.isEmpty()) {
      throw new SettingsException(
          "%s has \"%s\", which is no type of event. List types such as sutler.resource.tainted or sutler.run.*, with commas between them."
              .formatted(setting("TYPES"), word));
    }
    return found;
  }

  private <T> T required(String suffix, String meaning, Function<String, T> parser) {
    String setting = setting(suffix);
    String text =
        settings
            .variable(setting)
            .orElseThrow(() -> new SettingsException("Set %s to %s.".formatted(setting, meaning)));
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new SettingsException(setting + " " + e.getMessage(), e);
    }
  }

  private String setting(String suffix) {
    return "SUTLER_" + name.toUpperCase(Locale.ROOT) + "_" + suffix;
  }
}
