package dev.sutler.client.internal;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes Sutler's topics, over one connection and for one thread. They keep their messages for good,
 * so that no outage outlasts one.
 */
public final class Topics implements AutoCloseable {

  private static final Logger LOG = LoggerFactory.getLogger(Topics.class);

  private static final int PARTITIONS = 6;
  private static final int MOST_REPLICAS = 3;
  private static final Duration TIMEOUT = Duration.ofSeconds(20);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(25);
  private static final Map<String, String> KEEP_ALL =
      Map.of(TopicConfig.RETENTION_MS_CONFIG, "-1", TopicConfig.RETENTION_BYTES_CONFIG, "-1");

  private final Admin admin;

  /** By name, the id of a topic of one partition that is to stay as it is. */
  private final Map<String, String> leftAlone = new HashMap<>();

  /** Takes the settings of Kafka's clients. */
  public Topics(Map<String, String> kafka) {
    admin = Admin.create(new HashMap<>(kafka));
  }

  /**
   * A topic as it is at the moment.
   *
   * @param id new each time that the topic is made
   */
  public record Shape(String id, int partitions) {}

  /**
   * Makes the topic if it is missing, with six partitions.
   *
   * <p>A topic with one partition and no setting of its own is what a broker makes when a producer
   * gets there first. It gets its partitions and its retention as soon as no record in it can be
   * overtaken by a later one with the same key. Any other topic is left as it is.
   *
   * @param reader the only group that reads it, if there is such a one
   */
  public Shape ensure(String name, @Nullable String reader)
      throws ExecutionException, InterruptedException, TimeoutException {
    Shape shape = createIfMissing(name, PARTITIONS, KEEP_ALL);
    if (shape.partitions() > 1 || shape.id().equals(leftAlone.get(name))) {
      return shape;
    }
    try {
      return repair(name, shape, reader);
    } catch (ExecutionException e) {
      if (!(e.getCause() instanceof AuthorizationException
          || e.getCause() instanceof PolicyViolationException)) {
        throw e;
      }
      LOG.warn("{} has one partition, and Sutler may not alter it: {}", name, e.getMessage());
      leftAlone.put(name, shape.id());
      return shape;
    }
  }

  /** It looks first, since a principal that may use a topic need not be allowed to create it. */
  Shape createIfMissing(String name, int partitions, Map<String, String> settings)
      throws ExecutionException, InterruptedException, TimeoutException {
    Optional<Shape> found = describe(name);
    if (found.isPresent()) {
      return found.get();
    }
    int replicas = Math.min(MOST_REPLICAS, answer(admin.describeCluster().nodes()).size());
    NewTopic topic = new NewTopic(name, partitions, (short) replicas).configs(settings);
    answerUnless(TopicExistsException.class, admin.createTopics(List.of(topic)).all());
    return awaitKnown(name, 1);
  }

  /** By partition, the offset that the next record gets. */
  public Map<Integer, Long> ends(String name, Shape shape)
      throws ExecutionException, InterruptedException, TimeoutException {
    Map<TopicPartition, OffsetSpec> latest = new HashMap<>();
    for (int partition = 0; partition < shape.partitions(); partition++) {
      latest.put(new TopicPartition(name, partition), OffsetSpec.latest());
    }
    Map<Integer, Long> ends = new HashMap<>();
    answer(admin.listOffsets(latest).all())
        .forEach((partition, end) -> ends.put(partition.partition(), end.offset()));
    return ends;
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }

  private Shape repair(String name, Shape shape, @Nullable String reader)
      throws ExecutionException, InterruptedException, TimeoutException {
    ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, name);
    if (answer(admin.describeConfigs(List.of(topic)).all()).values().stream()
        .flatMap(config -> config.entries().stream())
        .anyMatch(entry -> entry.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG)) {
      leftAlone.put(name, shape.id());
      return shape;
    }
    long read = reader == null ? 0 : committed(reader, name);
    boolean grows = ends(name, shape).getOrDefault(0, 0L) == read;
    if (grows) {
      answerUnless(
          InvalidPartitionsException.class,
          admin.createPartitions(Map.of(name, NewPartitions.increaseTo(PARTITIONS))).all());
    } else if (reader != null) {
      return shape;
    }
    List<AlterConfigOp> keepAll =
        KEEP_ALL.entrySet().stream()
            .map(setting -> new ConfigEntry(setting.getKey(), setting.getValue()))
            .map(entry -> new AlterConfigOp(entry, AlterConfigOp.OpType.SET))
            .toList();
    answer(admin.incrementalAlterConfigs(Map.of(topic, keepAll)).all());
    return grows ? awaitKnown(name, PARTITIONS) : shape;
  }

  private long committed(String group, String name)
      throws ExecutionException, InterruptedException, TimeoutException {
    OffsetAndMetadata offset =
        answer(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
            .get(new TopicPartition(name, 0));
    return offset == null ? 0 : offset.offset();
  }

  /** The controller says that a topic is made a moment before the brokers have heard of it. */
  private Shape awaitKnown(String name, int partitions)
      throws ExecutionException, InterruptedException, TimeoutException {
    long began = System.nanoTime();
    while (System.nanoTime() - began < TIMEOUT.toNanos()) {
      Optional<Shape> shape = describe(name).filter(it -> it.partitions() >= partitions);
      if (shape.isPresent()) {
        return shape.get();
      }
      Thread.sleep(POLL_INTERVAL.toMillis());
    }
    throw new TimeoutException("The topic " + name + " was made, but no broker knows of it.");
  }

  private Optional<Shape> describe(String name)
      throws ExecutionException, InterruptedException, TimeoutException {
    Optional<Map<String, TopicDescription>> topics =
        answerUnless(
            UnknownTopicOrPartitionException.class,
            admin.describeTopics(List.of(name)).allTopicNames());
    return topics
        .map(all -> all.get(name))
        .map(topic -> new Shape(topic.topicId().toString(), topic.partitions().size()));
  }

  private static <T> Optional<T> answerUnless(Class<? extends Exception> expected, Future<T> call)
      throws ExecutionException, InterruptedException, TimeoutException {
    try {
      return Optional.ofNullable(answer(call));
    } catch (ExecutionException e) {
      if (expected.isInstance(e.getCause())) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private static <T> T answer(Future<T> call)
      throws ExecutionException, InterruptedException, TimeoutException {
    return call.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
  }
}
