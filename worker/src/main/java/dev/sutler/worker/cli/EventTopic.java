package dev.sutler.worker.cli;

import dev.sutler.schemas.Names;
import dev.sutler.worker.settings.Settings;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.jspecify.annotations.Nullable;

/** Reads the topic of events from its start to its present end, as a member of no group. */
final class EventTopic {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private EventTopic() {}

  /** Gives each record's key and value to the reader, for as long as that returns true. */
  static void read(Settings servers, BiPredicate<@Nullable String, byte[]> reader) {
    use(servers, consumer -> readToEnd(consumer, reader));
  }

  /** By partition, the offset that the next event will have. */
  static Map<Integer, Long> ends(Settings servers) {
    Map<Integer, Long> ends = new HashMap<>();
    use(
        servers,
        consumer ->
            consumer
                .endOffsets(partitions(consumer))
                .forEach((partition, end) -> ends.put(partition.partition(), end)));
    return ends;
  }

  private static void use(Settings servers, Consumer<KafkaConsumer<String, byte[]>> work) {
    Map<String, Object> settings = new HashMap<>(servers.kafka());
    settings.putAll(
        Map.of(
            ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
            false,
            ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
            "earliest",
            ConsumerConfig.ENABLE_METRICS_PUSH_CONFIG,
            false,
            ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
            50,
            ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
            (int) PATIENCE.toMillis()));
    try (KafkaConsumer<String, byte[]> consumer =
        new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer())) {
      work.accept(consumer);
    } catch (KafkaException e) {
      throw new CommandException(
          "Cannot read events from Kafka at %s (%s). Start it, or correct SUTLER_KAFKA_BOOTSTRAP_SERVERS and the other SUTLER_KAFKA_ settings."
              .formatted(servers.kafkaBootstrapServers().orElseThrow(), e.getMessage()),
          e);
    }
  }

  private static List<TopicPartition> partitions(KafkaConsumer<String, byte[]> consumer) {
    return consumer.partitionsFor(Names.EVENTS_TOPIC).stream()
        .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
        .toList();
  }

  private static void readToEnd(
      KafkaConsumer<String, byte[]> consumer, BiPredicate<@Nullable String, byte[]> reader) {
    List<TopicPartition> partitions = partitions(consumer);
    consumer.assign(partitions);
    Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
    while (ends.entrySet().stream()
        .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
      ConsumerRecords<String, byte[]> records = consumer.poll(PATIENCE);
      if (records.isEmpty()) {
        throw new TimeoutException("it stopped answering");
      }
      for (ConsumerRecord<String, byte[]> record : records) {
        if (record.value() != null && !reader.test(record.key(), record.value())) {
          return;
        }
      }
    }
  }
}
