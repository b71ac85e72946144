package dev.sutler.server;

import java.io.IOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;

/** Real Kafka brokers in this JVM. As by default, they make any topic that a client asks for. */
final class Cluster implements AutoCloseable {
  private final Deque<KafkaRaftServer> nodes = new ArrayDeque<>();
  private final String address = freeAddress();
  private final String controller = freeAddress();
  private final Path folder;
  private Uuid id = Uuid.randomUuid();

  Cluster(Path folder) throws IOException {
    this.folder = folder;
    addBroker();
  }

  Map<String, String> kafka() {
    return Map.of("bootstrap.servers", address);
  }

  /** Comes back at the same address, with nothing. */
  void loseAllData() throws IOException {
    close();
    id = Uuid.randomUuid();
    addBroker();
  }

  void addBroker() throws IOException {
    boolean first = nodes.isEmpty();
    Path home = Files.createTempDirectory(folder, "kafka");
    Properties properties = new Properties();
    properties.put("process.roles", first ? "broker,controller" : "broker");
    properties.put("node.id", Integer.toString(nodes.size() + 1));
    properties.put(
        "listeners",
        "PLAINTEXT://" + (first ? address + ",CONTROLLER://" + controller : freeAddress()));
    properties.put("controller.listener.names", "CONTROLLER");
    properties.put("controller.quorum.voters", "1@" + controller);
    properties.put("log.dirs", home.resolve("data").toString());
    properties.put("offsets.topic.replication.factor", "1");
    properties.put("offsets.topic.num.partitions", "1");
    properties.put("log.cleaner.dedupe.buffer.size", "4194304");
    properties.put("group.initial.rebalance.delay.ms", "0");
    properties.put("controlled.shutdown.enable", "false");
    Path file = home.resolve("kafka.properties");
    try (Writer writer = Files.newBufferedWriter(file)) {
      properties.store(writer, null);
    }
    StorageTool.execute(
        new String[] {"format", "--cluster-id=" + id, "--config=" + file}, System.out);
    KafkaRaftServer node = new KafkaRaftServer(KafkaConfig.fromProps(properties), Time.SYSTEM);
    nodes.push(node);
    node.startup();
  }

  @Override
  public void close() {
    while (!nodes.isEmpty()) {
      KafkaRaftServer node = nodes.pop();
      node.shutdown();
      node.awaitShutdown();
    }
  }

  private static String freeAddress() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      return "127.0.0.1:" + free.getLocalPort();
    }
  }
}
