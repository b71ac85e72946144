package dev.sutler.activities.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.activities.store.Outbox;
import dev.sutler.schemas.EventCodec;
import dev.sutler.schemas.Names;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteBufferSerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/**
 * One connection to Kafka, on which events go out in order. After a failure it is of no more use.
 */
final class EventPublisher implements AutoCloseable {

  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final Producer<String, ByteBuffer> producer;

  private EventPublisher(Producer<String, ByteBuffer> producer) {
    this.producer = producer;
  }

  /** Connects, and makes the topic if it is not there. */
  static EventPublisher open(Map<String, String> kafka)
      throws ExecutionException, InterruptedException, TimeoutException {
    Topics.ensure(kafka, Names.EVENTS_TOPIC);
    Map<String, Object> settings = new HashMap<>(kafka);
    // Together these keep a later event from landing while an earlier one is given up.
    settings.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
    settings.put(ProducerConfig.ACKS_CONFIG, "all");
    settings.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
    settings.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, Integer.MAX_VALUE);
    settings.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, PATIENCE.toMillis());
    return new EventPublisher(
        new KafkaProducer<>(settings, new StringSerializer(), new ByteBufferSerializer()));
  }

  /** Returns once Kafka has acknowledged them all. */
  void publish(List<Outbox.Pending> events)
      throws ExecutionException, InterruptedException, TimeoutException {
    List<Future<RecordMetadata>> acknowledgements = new ArrayList<>();
    for (Outbox.Pending event : events) {
      var record = new ProducerRecord<>(Names.EVENTS_TOPIC, event.stack(), event.event());
      record.headers().add("content-type", EventCodec.CONTENT_TYPE.getBytes(UTF_8));
      acknowledgements.add(producer.send(record, (sent, failure) -> stopAfter(failure)));
    }
    for (Future<RecordMetadata> acknowledgement : acknowledgements) {
      acknowledgement.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }

  /**
   * Closing from within the callback is what keeps the events behind a failed one from being sent.
   */
  private void stopAfter(@Nullable Exception failure) {
    if (failure != null) {
      close();
    }
  }
}
