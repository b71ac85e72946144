package dev.sutler.subscribers.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.client.events.Batch;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sets records aside on a topic. It connects when it is first needed, which may be never. */
public final class DeadLetters implements SetAside, AutoCloseable {
  /** Made with one partition and unlimited retention, unless it exists. */
  public static final String TOPIC = "sutler.events.dlq.v1";

  private static final Logger LOG = LoggerFactory.getLogger(DeadLetters.class);
  private static final int LONGEST_REASON = 1_000;

  private final Map<String, Object> kafka;
  private final String group;
  private volatile @Nullable Producer<String, String> producer;

  /** Takes Kafka's client properties, and the consumer group that gives up on the records. */
  public DeadLetters(Map<String, String> kafka, String group) {
    this.kafka = new HashMap<>(kafka);
    this.kafka.put(ProducerConfig.ACKS_CONFIG, "all");
    this.group = group;
  }

  @Override
  public void keep(Batch.Raw record, String reason)
      throws ExecutionException, InterruptedException {
    try {
      send(record, reason, record.text());
    } catch (ExecutionException e) {
      if (!(e.getCause() instanceof RecordTooLargeException)) {
        throw e;
      }
      // Its headers still say where the original is.
      send(record, reason, "");
    }
    LOG.warn(
        "offset {} of partition {} is set aside on {}", record.offset(), record.partition(), TOPIC);
  }

  @Override
  public void close() {
    Optional.ofNullable(producer).ifPresent(open -> open.close(Duration.ZERO));
  }

  private void send(Batch.Raw raw, String reason, String value)
      throws ExecutionException, InterruptedException {
    ProducerRecord<String, String> letter = new ProducerRecord<>(TOPIC, group, value);
    String shortReason = reason.substring(0, Math.min(reason.length(), LONGEST_REASON));
    letter
        .headers()
        .add("sutler-error", shortReason.getBytes(UTF_8))
        .add("sutler-partition", Integer.toString(raw.partition()).getBytes(UTF_8))
        .add("sutler-offset", Long.toString(raw.offset()).getBytes(UTF_8));
    connected().send(letter).get();
  }

  private Producer<String, String> connected() throws ExecutionException, InterruptedException {
    Producer<String, String> open = producer;
    if (open == null) {
      makeTopic();
      open = new KafkaProducer<>(kafka, new StringSerializer(), new StringSerializer());
      producer = open;
    }
    return open;
  }

  /** If another subscriber makes it at the same moment, the batch's next try finds it. */
  private void makeTopic() throws ExecutionException, InterruptedException {
    Admin admin = Admin.create(kafka);
    try {
      if (!admin.listTopics().names().get().contains(TOPIC)) {
        NewTopic topic =
            new NewTopic(TOPIC, Optional.of(1), Optional.empty())
                .configs(Map.of(TopicConfig.RETENTION_MS_CONFIG, "-1"));
        admin.createTopics(List.of(topic)).all().get();
      }
    } finally {
      admin.close(Duration.ZERO);
    }
  }
}
