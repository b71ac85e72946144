package dev.sutler.server.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sutler.client.internal.DeadLetterWriter;
import dev.sutler.client.internal.Topics;
import dev.sutler.runtime.service.RunService;
import dev.sutler.runtime.service.ServiceException;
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
import org.apache.kafka.clients.consumer.CloseOptions;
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
public final class CommandIntake implements AutoCloseable {

  private static final Logger LOG = LoggerFactory.getLogger(CommandIntake.class);

  private static final String GROUP = "sutler.intake";
  private static final Duration PAUSE = Duration.ofSeconds(2);
  private static final Duration POLL = Duration.ofSeconds(5);

  private final Map<String, String> kafka;
  private final RunService runs;
  private final Thread thread = new Thread(this::readUntilClosed, "command-intake");
  private volatile boolean closed;
  private boolean failing;

  private CommandIntake(Map<String, String> kafka, RunService runs) {
    this.kafka = kafka;
    this.runs = runs;
  }

  /**
   * Starts reading in the background. Kafka need not be there yet.
   *
   * @param kafka the settings of Kafka's clients
   */
  public static CommandIntake start(Map<String, String> kafka, RunService runs) {
    CommandIntake intake = new CommandIntake(kafka, runs);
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
    try (Topics topics = new Topics(kafka)) {
      Topics.Shape topic = ensure(topics);
      Consumer<byte[], byte[]> consumer = newConsumer();
      try {
        TopicOffsets offsets = new TopicOffsets(consumer, topic.id());
        consumer.subscribe(List.of(Names.COMMANDS_TOPIC), offsets);
        while (!closed) {
          ConsumerRecords<byte[], byte[]> messages = consumer.poll(POLL);
          if (!ensure(topics).equals(topic)) {
            // The consumer's positions and partitions are those of a topic that is no more.
            return;
          }
          for (ConsumerRecord<byte[], byte[]> message : messages) {
            take(message);
            offsets.commit(messages.nextOffsets());
            failing = false;
          }
        }
      } finally {
        // An interrupted consumer cannot leave its group, which would keep its successor waiting.
        Thread.interrupted();
        consumer.close(CloseOptions.timeout(PAUSE));
      }
    }
  }

  /** Makes the topics that are missing, and describes that of commands. */
  public static Topics.Shape ensure(Topics topics)
      throws ExecutionException, InterruptedException, TimeoutException {
    topics.ensure(Names.DEAD_LETTER_TOPIC, null);
    return topics.ensure(Names.COMMANDS_TOPIC, GROUP);
  }

  private void take(ConsumerRecord<byte[], byte[]> message)
      throws ExecutionException, InterruptedException {
    Optional<String> refusal = carryOut(message);
    if (refusal.isPresent()) {
      // An idle producer would have a broker that lost the topic make it, with one partition.
      try (DeadLetterWriter deadLetters = new DeadLetterWriter(kafka)) {
        deadLetters.addCommand(message, refusal.get());
      }
      LOG.warn(
          "The command at {} is set aside: {}", DeadLetterWriter.origin(message), refusal.get());
    }
  }

  /** Returns why the command cannot be used, if it cannot. An exception is an outage. */
  private Optional<String> carryOut(ConsumerRecord<byte[], byte[]> message) {
    Map<String, String> headers = new HashMap<>();
    for (Header header : message.headers()) {
      if (header.value() != null) {
        headers.put(header.key().toLowerCase(Locale.ROOT), new String(header.value(), UTF_8));
      }
    }
    try {
      Command command =
          CommandReader.read(headers, requireNonNullElse(message.value(), new byte[0]));
      if (command instanceof Command.Start start) {
        runs.start(start.kind(), start.id(), start.request());
      } else {
        runs.steer((Command.Steer) command);
      }
      return Optional.empty();
    } catch (InvalidRequestException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    } catch (ServiceException e) {
      if (!e.reason().isRefusal()) {
        throw e;
      }
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  private Consumer<byte[], byte[]> newConsumer() {
    Map<String, Object> settings = new HashMap<>(kafka);
    settings.put(ConsumerConfig.GROUP_ID_CONFIG, GROUP);
    settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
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
