package dev.sutler.worker.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sutler.activities.outbox.Topics;
import dev.sutler.activities.store.Store;
import dev.sutler.client.SutlerClient;
import dev.sutler.schemas.Command;
import dev.sutler.schemas.CommandReader;
import dev.sutler.schemas.InvalidRequestException;
import dev.sutler.schemas.Names;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the command topic, one message at a time. An offset is committed once its command has been
 * carried out or set aside; after any failure, reading begins again at the committed offsets.
 */
public final class Intake implements AutoCloseable {

  private static final Logger LOG = LoggerFactory.getLogger(Intake.class);

  private static final String GROUP = "sutler.intake";
  private static final Duration PAUSE = Duration.ofSeconds(2);
  private static final Duration POLL = Duration.ofSeconds(10);

  private final Map<String, String> kafka;
  private final Dispatcher dispatcher;
  private final Thread thread = new Thread(this::readUntilClosed, "command-intake");
  private volatile boolean closed;
  private boolean failing;

  private Intake(Map<String, String> kafka, Dispatcher dispatcher) {
    this.kafka = kafka;
    this.dispatcher = dispatcher;
  }

  /**
   * Starts reading in the background. Kafka need not be there yet.
   *
   * @param kafka the settings of Kafka's clients
   */
  public static Intake start(Map<String, String> kafka, Store store, SutlerClient client) {
    Intake intake = new Intake(kafka, new Dispatcher(store, client));
    intake.thread.setDaemon(true);
    intake.thread.start();
    return intake;
  }

  /** A command that is in hand is left to the next worker. */
  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    try {
      thread.join(PAUSE.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void readUntilClosed() {
    try {
      while (!closed) {
        try {
          read();
        } catch (ExecutionException | TimeoutException | RuntimeException e) {
          if (closed) {
            return;
          }
          if (!failing) {
            LOG.warn("Commands wait in Kafka, as they cannot be taken now: {}", e.toString());
          }
          failing = true;
          Thread.sleep(PAUSE.toMillis());
        }
      }
    } catch (InterruptedException e) {
      LOG.debug("The intake stops.");
    }
  }

  private void read() throws ExecutionException, InterruptedException, TimeoutException {
    Topics.ensure(kafka, Names.COMMANDS_TOPIC, Names.DEAD_LETTER_TOPIC);
    try (DeadLetters deadLetters = new DeadLetters(kafka);
        Consumer<byte[], byte[]> consumer = newConsumer()) {
      try {
        consumer.subscribe(List.of(Names.COMMANDS_TOPIC));
        while (!closed) {
          ConsumerRecords<byte[], byte[]> messages = consumer.poll(POLL);
          for (ConsumerRecord<byte[], byte[]> message : messages) {
            take(message, deadLetters);
            consumer.commitSync(messages.nextOffsets());
            failing = false;
          }
        }
      } finally {
        // An interrupted consumer cannot leave its group, which would keep its successor waiting.
        Thread.interrupted();
      }
    }
  }

  private void take(ConsumerRecord<byte[], byte[]> message, DeadLetters deadLetters)
      throws ExecutionException, InterruptedException {
    Optional<String> refusal = carryOut(message);
    if (refusal.isPresent()) {
      deadLetters.add(message, refusal.get());
      LOG.warn("The command at {} is set aside: {}", DeadLetters.origin(message), refusal.get());
    }
  }

  private Optional<String> carryOut(ConsumerRecord<byte[], byte[]> message) {
    Map<String, String> headers = new HashMap<>();
    for (Header header : message.headers()) {
      if (header.value() != null) {
        headers.put(header.key().toLowerCase(Locale.ROOT), new String(header.value(), UTF_8));
      }
    }
    Command command;
    try {
      command = CommandReader.read(headers, requireNonNullElse(message.value(), new byte[0]));
    } catch (InvalidRequestException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
    return dispatcher.dispatch(command);
  }

  private Consumer<byte[], byte[]> newConsumer() {
    Map<String, Object> settings = new HashMap<>(kafka);
    settings.put(ConsumerConfig.GROUP_ID_CONFIG, GROUP);
    settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    // So that the offsets after a poll are those after the one command that has been dealt with.
    settings.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1);
    if (!"consumer".equalsIgnoreCase(kafka.get(ConsumerConfig.GROUP_PROTOCOL_CONFIG))) {
      // The least that brokers allow by default. A killed worker holds its partitions this long.
      settings.putIfAbsent(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 6000);
      settings.putIfAbsent(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1500);
    }
    return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }
}
