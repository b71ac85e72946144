package dev.sutler.cli.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.http.NetworkSettingException;
import dev.sutler.client.events.Subscription;
import dev.sutler.schemas.EventType;
import dev.sutler.server.settings.DatabaseSettings;
import dev.sutler.server.settings.Settings;
import dev.sutler.server.settings.SettingsException;
import dev.sutler.subscribers.api.Subscriber;
import dev.sutler.subscribers.api.SubscriberSettings;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads one subscriber's settings from the environment and the settings file. */
record SubscriberVariables(Subscriber subscriber, Settings settings, Path folder)
    implements SubscriberSettings {

  String group(Optional<String> ofDestination) {
    return optional("GROUP").or(() -> ofDestination).orElse("sutler-" + subscriber.name());
  }

  @Override
  public Optional<String> optional(String suffix) {
    return settings.variable(subscriber.variable(suffix));
  }

  @Override
  public <T> T required(String suffix, String meaning, Function<String, T> parser) {
    String name = subscriber.variable(suffix);
    String text =
        optional(suffix)
            .orElseThrow(() -> new SettingsException("Set %s to %s.".formatted(name, meaning)));
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new SettingsException(name + " " + e.getMessage(), e);
    } catch (NetworkSettingException e) {
      throw new SettingsException(String.valueOf(e.getMessage()), e);
    }
  }

  @Override
  public Database postgres(String suffix, String url) {
    DatabaseSettings database = DatabaseSettings.parse(subscriber.variable(suffix), url);
    return new Database(
        database.jdbcUrl(), Map.of("user", database.user(), "password", database.password()));
  }

  @Override
  public Optional<Set<EventType>> types() {
    return optional("TYPES")
        .map(text -> Stream.of(text.split("[,\\s]+", -1)).flatMap(word -> matching(word).stream()))
        .map(types -> types.collect(Collectors.toSet()));
  }

  @Override
  public Map<String, String> environment() {
    return settings.providerEnvironment();
  }

  @Override
  public Path path(String text) {
    return folder.resolve(text);
  }

  @Override
  public Subscription.Builder subscription(Map<String, String> kafka, String group) {
    Path progress = settings.home().root().resolve("subscribers");
    return Subscription.builder(kafka, group)
        .progressFile(progress.resolve(URLEncoder.encode(group, UTF_8) + ".json"));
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
              .formatted(subscriber.variable("TYPES"), word));
    }
    return found;
  }
}
