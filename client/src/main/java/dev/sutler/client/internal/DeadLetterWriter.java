package dev.sutler.client.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.schemas.Names;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * Copies commands and events that cannot be used to their dead-letter topics, with the reason. It
 * connects when it is first needed. Each method returns once Kafka has acknowledged the copy.
 */
public final class DeadLetterWriter implements AutoCloseable {
  /** For events. Made with one partition and unlimited retention, unless it exists. */
  public static final String DEAD_EVENTS_TOPIC = "sutler.events.dlq.v1";

  private static final String ORIGIN = "sutler-origin";
  private static final int LONGEST_REASON = 1_000;

  /** How much of a key or value is kept of a command that Kafka will not take whole. */
  private static final int EXCERPT = 16 * 1024;

  private final Map<String, String> kafka;
  private volatile @Nullable Producer<byte[], byte[]> producer;

  public DeadLetterWriter(Map<String, String> kafka) {
    this.kafka = kafka;
  }

  /** Where a message is, as {@code TOPIC-PARTITION@OFFSET}. */
  public static String origin(ConsumerRecord<?, ?> message) {
    return message.topic() + "-" + message.partition() + "@" + message.offset();
  }

  /** Keeps the command's own key and headers. Its topic is made by the intake. */
  public void addCommand(ConsumerRecord<byte[], byte[]> message, String reason)
      throws ExecutionException, InterruptedException {
    String topic = Names.DEAD_LETTER_TOPIC;
    var whole =
        new ProducerRecord<>(
            topic, null, message.key(), message.value(), List.of(message.headers().toArray()));
    var cut = new ProducerRecord<>(topic, excerpt(message.key()), excerpt(message.value()));
    for (Headers headers : List.of(whole.headers(), cut.headers())) {
      set(headers, Names.ERROR_HEADER, reason);
      set(headers, ORIGIN, origin(message));
    }
    set(cut.headers(), "sutler-truncated", "true");
    send(whole, cut);
  }

  /** Keyed by the consumer group that gives up on the record at this partition and offset. */
  public void addEvent(String group, int partition, long offset, String text, String reason)
      throws ExecutionException, InterruptedException {
    Headers headers = new RecordHeaders();
    set(
        headers,
        Names.ERROR_HEADER,
        reason.substring(0, Math.min(reason.length(), LONGEST_REASON)));
    set(headers, "sutler-partition", Integer.toString(partition));
    set(headers, "sutler-offset", Long.toString(offset));
    makeEventsTopic();
    // Without its value, its headers still say where the original is.
    send(ofEvents(group, text, headers), ofEvents(group, "", headers));
  }

  /** Writes a record with no headers among the dead events. */
  public void addNote(String key, String text) throws ExecutionException, InterruptedException {
    makeEventsTopic();
    producer().send(ofEvents(key, text, new RecordHeaders())).get();
  }

  @Override
  public void close() {
    Optional.ofNullable(producer).ifPresent(open -> open.close(Duration.ZERO));
  }

  private void send(ProducerRecord<byte[], byte[]> whole, ProducerRecord<byte[], byte[]> ifTooLarge)
      throws ExecutionException, InterruptedException {
    try {
      producer().send(whole).get();
    } catch (ExecutionException e) {
      if (!(e.getCause() instanceof RecordTooLargeException)) {
        throw e;
      }
      producer().send(ifTooLarge).get();
    }
  }

  private Producer<byte[], byte[]> producer() {
    Producer<byte[], byte[]> open = producer;
    if (open == null) {
      Map<String, Object> settings = new HashMap<>(kafka);
      settings.put(ProducerConfig.ACKS_CONFIG, "all");
      settings.put(ProducerConfig.METADATA_MAX_IDLE_CONFIG, 5_000);
      open = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
      producer = open;
    }
    return open;
  }

  /** Each time: after a loss of Kafka's data, a broker would make it with its own retention. */
  private void makeEventsTopic() throws ExecutionException, InterruptedException {
    try (Topics topics = new Topics(kafka)) {
      topics.createIfMissing(DEAD_EVENTS_TOPIC, 1, Map.of(TopicConfig.RETENTION_MS_CONFIG, "-1"));
    } catch (TimeoutException e) {
      throw new ExecutionException("it does not answer", e);
    }
  }

  private static ProducerRecord<byte[], byte[]> ofEvents(String key, String text, Headers headers) {
    return new ProducerRecord<>(
        DEAD_EVENTS_TOPIC, 0, key.getBytes(UTF_8), text.getBytes(UTF_8), headers);
  }

  /** A dead letter that was sent in again still has the headers of its last failure. */
  private static void set(Headers headers, String name, String value) {
    headers.remove(name).add(name, value.getBytes(UTF_8));
  }

  private static byte @Nullable [] excerpt(byte @Nullable [] bytes) {
    return bytes == null ? null : Arrays.copyOf(bytes, Math.min(bytes.length, EXCERPT));
  }
}
