package dev.sutler.runtime.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.schemas.EventCodec;
import dev.sutler.schemas.Names;
import dev.sutler.store.table.Deliveries.Receipt;
import dev.sutler.store.table.Outbox;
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

  private static final Duration TIMEOUT = Duration.ofSeconds(20);

  private final Producer<String, ByteBuffer> producer;

  private EventPublisher(Producer<String, ByteBuffer> producer) {
    this.producer = producer;
  }

  static EventPublisher open(Map<String, String> kafka) {
    Map<String, Object> settings = new HashMap<>(kafka);
    // Together these keep a later event from landing while an earlier one is given up. It is the
    // relay that tries again, since a broker that comes back may lack the events before these.
    settings.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, false);
    settings.put(ProducerConfig.RETRIES_CONFIG, 0);
    settings.put(ProducerConfig.ACKS_CONFIG, "all");
    settings.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
    settings.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, Integer.MAX_VALUE);
    // With one request in flight, each of which waits for the broker's disk, few large ones are
    // best.
    settings.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, 256 << 10);
    settings.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, TIMEOUT.toMillis());
    return new EventPublisher(
        new KafkaProducer<>(settings, new StringSerializer(), new ByteBufferSerializer()));
  }

  /** Returns once Kafka has acknowledged them all. */
  List<Receipt> publish(List<Outbox.Pending> events)
      throws ExecutionException, InterruptedException, TimeoutException {
    List<Future<RecordMetadata>> acknowledgements = new ArrayList<>();
    for (Outbox.Pending event : events) {
      var record = new ProducerRecord<>(Names.EVENTS_TOPIC, event.stack(), event.event());
      record.headers().add("content-type", EventCodec.CONTENT_TYPE.getBytes(UTF_8));
      acknowledgements.add(producer.send(record, (sent, failure) -> stopAfter(failure)));
    }
    List<Receipt> receipts = new ArrayList<>();
    for (int i = 0; i < events.size(); i++) {
      RecordMetadata sent = acknowledgements.get(i).get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
      receipts.add(new Receipt(events.get(i).position(), sent.partition(), sent.offset()));
    }
    return receipts;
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
