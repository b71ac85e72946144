package dev.sutler.worker.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.schemas.Names;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Copies messages that cannot be used to the dead-letter topic, with the reason. */
final class DeadLetters implements AutoCloseable {

  private static final String ORIGIN = "sutler-origin";
  private static final String TRUNCATED = "sutler-truncated";

  /** How much of a key or value is kept of a message that Kafka will not take whole. */
  private static final int EXCERPT = 16 * 1024;

  private final Producer<byte[], byte[]> producer;

  DeadLetters(Map<String, String> kafka) {
    Map<String, Object> settings = new HashMap<>(kafka);
    settings.put(ProducerConfig.ACKS_CONFIG, "all");
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** Where a message is, as {@code TOPIC-PARTITION@OFFSET}. */
  static String origin(ConsumerRecord<?, ?> message) {
    return message.topic() + "-" + message.partition() + "@" + message.offset();
  }

  /** Returns once Kafka has acknowledged the copy. */
  void add(ConsumerRecord<byte[], byte[]> message, String reason)
      throws ExecutionException, InterruptedException {
    try {
      Headers headers = new RecordHeaders(message.headers().toArray());
      send(message.key(), message.value(), explained(headers, message, reason));
    } catch (ExecutionException e) {
      if (!(e.getCause() instanceof RecordTooLargeException)) {
        throw e;
      }
      Headers headers =
          explained(new RecordHeaders(), message, reason).add(TRUNCATED, "true".getBytes(UTF_8));
      send(excerpt(message.key()), excerpt(message.value()), headers);
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }

  private void send(byte @Nullable [] key, byte @Nullable [] value, Headers headers)
      throws ExecutionException, InterruptedException {
    producer.send(new ProducerRecord<>(Names.DEAD_LETTER_TOPIC, null, key, value, headers)).get();
  }

  /** A dead letter that was sent in again still has the headers of its last failure. */
  private static Headers explained(Headers headers, ConsumerRecord<?, ?> message, String reason) {
    return headers
        .remove(Names.ERROR_HEADER)
        .remove(ORIGIN)
        .add(Names.ERROR_HEADER, reason.getBytes(UTF_8))
        .add(ORIGIN, origin(message).getBytes(UTF_8));
  }

  private static byte @Nullable [] excerpt(byte @Nullable [] bytes) {
    return bytes == null ? null : Arrays.copyOf(bytes, Math.min(bytes.length, EXCERPT));
  }
}
