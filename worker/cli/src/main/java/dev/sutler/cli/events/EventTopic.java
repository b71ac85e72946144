package dev.sutler.cli.events;

import dev.sutler.cli.command.CommandException;
import dev.sutler.client.internal.TopicReader;
import dev.sutler.schemas.Names;
import dev.sutler.server.settings.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Reads the topic of events from its start to its present end, as a member of no group. */
final class EventTopic {
  private EventTopic() {}

  /** Gives each record's key and value to the reader, for as long as that returns true. */
  static void read(Settings servers, BiPredicate<@Nullable String, byte[]> reader) {
    use(
        servers,
        topic ->
            topic.read(
                record -> record.value() == null || reader.test(record.key(), record.value())));
  }

  /** By partition, the offset that the next event will have. */
  static Map<Integer, Long> ends(Settings servers) {
    Map<Integer, Long> ends = new HashMap<>();
    use(servers, topic -> ends.putAll(topic.ends()));
    return ends;
  }

  private static void use(Settings servers, Consumer<TopicReader> work) {
    try (TopicReader topic = new TopicReader(servers.kafka(), Names.EVENTS_TOPIC)) {
      work.accept(topic);
    } catch (KafkaException e) {
      throw new CommandException(
          "Cannot read events from Kafka at %s (%s). Start it, or correct SUTLER_KAFKA_BOOTSTRAP_SERVERS and the other SUTLER_KAFKA_ settings."
              .formatted(servers.kafkaBootstrapServers().orElseThrow(), e.getMessage()),
          e);
    }
  }
}
