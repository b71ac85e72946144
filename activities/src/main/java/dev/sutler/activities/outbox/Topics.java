package dev.sutler.activities.outbox;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Makes Sutler's topics. They keep their messages for good, so that no outage outlasts one. */
public final class Topics {

  private static final int PARTITIONS = 6;
  private static final Duration PATIENCE = Duration.ofSeconds(20);
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(25);
  private static final Map<String, String> KEEP_ALL =
      Map.of(TopicConfig.RETENTION_MS_CONFIG, "-1", TopicConfig.RETENTION_BYTES_CONFIG, "-1");

  private Topics() {}

  /**
   * Makes those that are missing, and leaves the others as they are. It looks first, since a
   * principal that may use a topic need not be allowed to create it.
   */
  public static void ensure(Map<String, String> kafka, String... names)
      throws ExecutionException, InterruptedException, TimeoutException {
    Admin admin = Admin.create(new HashMap<>(kafka));
    try {
      for (String name : names) {
        if (isMissing(admin, name)) {
          NewTopic topic =
              new NewTopic(name, Optional.of(PARTITIONS), Optional.empty()).configs(KEEP_ALL);
          failsWith(TopicExistsException.class, admin.createTopics(List.of(topic)).all());
          awaitKnown(admin, name);
        }
      }
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  /** The controller says that a topic is made a moment before the brokers have heard of it. */
  private static void awaitKnown(Admin admin, String name)
      throws ExecutionException, InterruptedException, TimeoutException {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (isMissing(admin, name)) {
      if (Instant.now().isAfter(deadline)) {
        throw new TimeoutException("The topic " + name + " was made, but no broker knows of it.");
      }
      Thread.sleep(BETWEEN_LOOKS.toMillis());
    }
  }

  private static boolean isMissing(Admin admin, String name)
      throws ExecutionException, InterruptedException, TimeoutException {
    return failsWith(
        UnknownTopicOrPartitionException.class,
        admin.describeTopics(List.of(name)).allTopicNames());
  }

  private static boolean failsWith(Class<? extends Exception> expected, Future<?> call)
      throws ExecutionException, InterruptedException, TimeoutException {
    try {
      call.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
      return false;
    } catch (ExecutionException e) {
      if (expected.isInstance(e.getCause())) {
        return true;
      }
      throw e;
    }
  }
}
