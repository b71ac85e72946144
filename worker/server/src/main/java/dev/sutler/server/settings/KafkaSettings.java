package dev.sutler.server.settings;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/** Turns {@code SUTLER_KAFKA_X_Y} into the property {@code x.y}, which Kafka itself checks. */
final class KafkaSettings {
  private static final String PREFIX = "SUTLER_KAFKA_";

  private KafkaSettings() {}

  static Map<String, String> read(SettingVariables variables) {
    Map<String, String> properties = new TreeMap<>();
    variables
        .startingWith(PREFIX)
        .forEach(
            (name, value) -> {
              String property =
                  name.substring(PREFIX.length()).toLowerCase(Locale.ROOT).replace('_', '.');
              properties.put(
                  property,
                  name.equals(Settings.KAFKA_BOOTSTRAP_SERVERS)
                      ? SettingFormats.brokers(value)
                      : checked(name, property, value));
            });
    return Collections.unmodifiableMap(properties);
  }

  private static String checked(String name, String property, String value) {
    ConfigDef.ConfigKey key =
        Stream.of(
                ProducerConfig.configDef(),
                ConsumerConfig.configDef(),
                AdminClientConfig.configDef())
            .map(definition -> definition.configKeys().get(property))
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow(
                () ->
                    new SettingsException(
                        "%s would be %s, which is no property of Kafka's clients. Correct the name."
                            .formatted(name, property)));
    if (!accepts(key, value)) {
      throw new SettingsException(
          "%s is not a value that Kafka takes for %s: %s."
              .formatted(
                  name,
                  property,
                  key.validator == null
                      ? key.type.name().toLowerCase(Locale.ROOT)
                      : key.validator.toString()));
    }
    return value;
  }

  // Kafka's own message is dropped, since it repeats the value.
  private static boolean accepts(ConfigDef.ConfigKey key, String value) {
    try {
      Object parsed = ConfigDef.parseType(key.name, value, key.type);
      if (key.validator != null) {
        key.validator.ensureValid(key.name, parsed);
      }
      return true;
    } catch (ConfigException e) {
      return false;
    }
  }
}
