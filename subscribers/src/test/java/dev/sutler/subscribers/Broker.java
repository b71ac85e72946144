package dev.sutler.subscribers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventCodec;
import dev.sutler.schemas.Names;
import java.io.IOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;

/** A real Kafka broker in this JVM. All tests share its topic, each with stacks of its own. */
public final class Broker {
  private static final String ADDRESS;
  private static final Producer<String, String> PRODUCER;

  static {
    try {
      ADDRESS = start();
      Map<String, Object> settings = new HashMap<>(kafka());
      try (Admin admin = Admin.create(settings)) {
        admin.createTopics(List.of(new NewTopic(Names.EVENTS_TOPIC, 3, (short) 1))).all().get();
      }
      PRODUCER = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private Broker() {}

  public static Map<String, String> kafka() {
    return Map.of("bootstrap.servers", ADDRESS);
  }

  /** A name for a stack or a group that no other test has. */
  public static String newName() {
    return "n" + UUID.randomUUID();
  }

  public static void publish(Event... events) throws Exception {
    for (Event event : events) {
      publish(event.origin().stack(), new String(EventCodec.encode(event), UTF_8));
    }
  }

  public static void publish(String stack, String text) throws Exception {
    PRODUCER.send(new ProducerRecord<>(Names.EVENTS_TOPIC, stack, text)).get();
  }

  private static String start() throws IOException {
    String broker;
    String controller;
    try (ServerSocket one = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"));
        ServerSocket other = new ServerSocket(0, 1, one.getInetAddress())) {
      broker = "127.0.0.1:" + one.getLocalPort();
      controller = "127.0.0.1:" + other.getLocalPort();
    }
    Path folder = Files.createTempDirectory(Path.of("target"), "kafka").toAbsolutePath();
    Properties properties = new Properties();
    properties.putAll(
        Map.of(
            "process.roles", "broker,controller",
            "node.id", "1",
            "listeners", "PLAINTEXT://" + broker + ",CONTROLLER://" + controller,
            "controller.listener.names", "CONTROLLER",
            "controller.quorum.voters", "1@" + controller,
            "log.dirs", folder.resolve("data").toString(),
            "offsets.topic.replication.factor", "1",
            "offsets.topic.num.partitions", "1",
            "log.cleaner.dedupe.buffer.size", "4194304",
            "group.initial.rebalance.delay.ms", "0"));
    Path file = folder.resolve("kafka.properties");
    try (Writer writer = Files.newBufferedWriter(file)) {
      properties.store(writer, null);
    }
    StorageTool.execute(
        new String[] {"format", "--cluster-id=" + Uuid.randomUuid(), "--config=" + file},
        System.out);
    new KafkaRaftServer(KafkaConfig.fromProps(properties), Time.SYSTEM).startup();
    return broker;
  }
}
