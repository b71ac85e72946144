package dev.sutler.server.local;

import dev.sutler.client.internal.Topics;
import dev.sutler.schemas.Names;
import dev.sutler.server.intake.CommandIntake;
import dev.sutler.server.logging.ServerLogging;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import kafka.Kafka;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The process of the local stack's Kafka: one node that is both broker and controller. */
final class KafkaBroker {
  // Relative, since Kafka would split the home's path at any comma in it.
  private static final Path DATA = Path.of("kafka");
  private static final String SETTINGS = "kafka.properties";

  /** The line that it logs once it serves Sutler's topics. */
  static final String READY = "The broker serves its topics";

  private KafkaBroker() {}

  /**
   * Takes the broker's port, the controller's, and the milliseconds to wait before it begins. It
   * keeps its data in the working folder.
   */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Thread.sleep(Long.parseLong(arguments[2]));
    ServerLogging.sendTo(System.out);
    try (Writer writer = Files.newBufferedWriter(Path.of(SETTINGS), StandardCharsets.UTF_8)) {
      properties(arguments[0], arguments[1]).store(writer, "Written anew at each start.");
    }
    String[] format = {"format", "--cluster-id=" + Uuid.randomUuid(), "--config=" + SETTINGS};
    if (!Files.exists(DATA.resolve("meta.properties"))
        && StorageTool.execute(format, System.out) != 0) {
      throw new IOException("Cannot format " + DATA.toAbsolutePath());
    }
    Thread topics = new Thread(() -> makeTopics(arguments[0]), "topics");
    topics.setDaemon(true);
    topics.start();
    Kafka.main(new String[] {SETTINGS});
  }

  /** Before the broker counts as ready, so that a first producer or consumer finds them. */
  private static void makeTopics(String port) {
    Logger log = LoggerFactory.getLogger(KafkaBroker.class);
    Map<String, String> kafka =
        Map.of("bootstrap.servers", Ports.HOST + ":" + port, "reconnect.backoff.max.ms", "200");
    while (true) {
      try (Topics topics = new Topics(kafka)) {
        topics.ensure(Names.EVENTS_TOPIC, null);
        CommandIntake.ensure(topics);
        log.info(READY);
        return;
      } catch (ExecutionException | TimeoutException e) {
        log.warn("The topics cannot be made yet: {}", e.toString());
        LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
      } catch (InterruptedException e) {
        return;
      }
    }
  }

  private static Properties properties(String port, String controllerPort) {
    String broker = "PLAINTEXT://" + Ports.HOST + ":" + port;
    String controller = Ports.HOST + ":" + controllerPort;
    Properties properties = new Properties();
    properties.put("process.roles", "broker,controller");
    properties.put("node.id", "1");
    properties.put("listeners", broker + ",CONTROLLER://" + controller);
    properties.put("advertised.listeners", broker);
    properties.put("controller.listener.names", "CONTROLLER");
    properties.put("controller.quorum.voters", "1@" + controller);
    properties.put("log.dirs", DATA.toString());

    // There is no replica to fall back on, and the outbox forgets what has been acknowledged.
    properties.put("log.flush.interval.messages", "1");
    properties.put("log.retention.ms", "-1");
    properties.put("offsets.topic.replication.factor", "1");
    properties.put("transaction.state.log.replication.factor", "1");
    properties.put("transaction.state.log.min.isr", "1");

    // Small, quiet when idle, and soon back after a kill, when the old session has to expire.
    properties.put("offsets.topic.num.partitions", "1");
    properties.put("log.cleaner.dedupe.buffer.size", "4194304");
    properties.put("num.network.threads", "1");
    properties.put("num.io.threads", "2");
    properties.put("background.threads", "2");
    properties.put("metadata.max.idle.interval.ms", "0");
    properties.put("group.initial.rebalance.delay.ms", "0");
    properties.put("broker.heartbeat.interval.ms", "1000");
    properties.put("broker.session.timeout.ms", "5000");
    return properties;
  }
}
