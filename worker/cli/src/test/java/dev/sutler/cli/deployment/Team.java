package dev.sutler.cli.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.sutler.client.SutlerClient;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventCodec;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.Names;
import dev.sutler.server.local.LocalService;
import dev.sutler.server.local.LocalStack;
import dev.sutler.server.local.TestHome;
import dev.sutler.server.settings.Settings;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A local stack as other services see it: through Temporal and Kafka. */
final class Team implements AutoCloseable {
  static final Duration LIMIT = Duration.ofMinutes(3);

  final Settings settings;
  final SutlerClient client;
  final WorkflowServiceStubs temporal;
  private final TestHome home;
  private final LocalStack stack;
  private final KafkaProducer<String, String> producer;
  private final KafkaConsumer<String, String> consumer;
  private final List<ConsumerRecord<String, String>> seen = new ArrayList<>();

  Team(Path folder) throws IOException {
    home = new TestHome(folder);
    stack =
        new LocalStack(
            home.home(),
            home.environment(),
            List.of("dev.sutler.cli.Main", "worker"),
            notice -> {});
    settings = stack.up().settings();
    temporal =
        WorkflowServiceStubs.newServiceStubs(
            WorkflowServiceStubsOptions.newBuilder()
                .setTarget(settings.temporalAddress().orElseThrow())
                .build());
    client = new SutlerClient(temporal, "default");
    Map<String, Object> kafka =
        Map.of(
            "bootstrap.servers",
            settings.kafkaBootstrapServers().orElseThrow(),
            "allow.auto.create.topics",
            false,
            "auto.offset.reset",
            "earliest",
            "compression.type",
            "gzip",
            "max.request.size",
            8_000_000);
    producer = new KafkaProducer<>(kafka, new StringSerializer(), new StringSerializer());
    consumer = new KafkaConsumer<>(kafka, new StringDeserializer(), new StringDeserializer());
    consumer.assign(
        Stream.of(Names.EVENTS_TOPIC, Names.DEAD_LETTER_TOPIC)
            .flatMap(topic -> consumer.partitionsFor(topic).stream())
            .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
            .toList());
  }

  void addToCatalog(String entry, String file, String text) throws IOException {
    Path folder = Files.createDirectories(home.home().catalog().resolve(entry));
    Files.writeString(folder.resolve(file), text);
  }

  /** Sends a message to the command topic, with the headers' names and values in turn. */
  void send(String key, String value, String... headers) throws Exception {
    var message = new ProducerRecord<>(Names.COMMANDS_TOPIC, key, value);
    for (int i = 0; i < headers.length; i += 2) {
      message.headers().add(headers[i], headers[i + 1].getBytes(UTF_8));
    }
    producer.send(message).get();
  }

  /** The records with this key that have been read so far. */
  List<ConsumerRecord<String, String>> records(String topic, String key) {
    consumer.poll(Duration.ofMillis(50)).forEach(seen::add);
    return seen.stream().filter(it -> it.topic().equals(topic) && key.equals(it.key())).toList();
  }

  /** Waits until the stack has had at least this many events of the type, and returns them. */
  List<Event> events(String name, EventType type, int count) {
    return await()
        .atMost(LIMIT)
        .until(
            () ->
                records(Names.EVENTS_TOPIC, name).stream()
                    .map(it -> EventCodec.decode(it.value().getBytes(UTF_8)).orElseThrow())
                    .filter(event -> event.type() == type)
                    .distinct()
                    .toList(),
            found -> found.size() >= count);
  }

  /** The reasons of the key's dead letters, once every command sent with it has been dealt with. */
  List<String> refusals(String key) throws Exception {
    String marker = "marker " + System.nanoTime();
    send(key, marker);
    return await()
        .atMost(LIMIT)
        .until(
            () -> records(Names.DEAD_LETTER_TOPIC, key),
            letters -> letters.stream().anyMatch(it -> marker.equals(it.value())))
        .stream()
        .filter(it -> it.value() == null || !it.value().startsWith("marker "))
        .map(it -> new String(it.headers().lastHeader(Names.ERROR_HEADER).value(), UTF_8))
        .toList();
  }

  void kill(LocalService service) {
    ProcessHandle process =
        ProcessHandle.of(stack.status().process(service).orElseThrow().pid()).orElseThrow();
    process.destroyForcibly();
    await().atMost(LIMIT).until(() -> stack.status().process(service).isEmpty());
  }

  void up() {
    stack.up();
  }

  @Override
  public void close() {
    producer.close();
    consumer.close();
    temporal.shutdownNow();
    home.close();
  }
}
