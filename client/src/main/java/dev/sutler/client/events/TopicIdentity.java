package dev.sutler.client.events;

import dev.sutler.schemas.Names;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Tells whether the topic of events is still the one that a consumer began on. For one thread. */
final class TopicIdentity {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final Duration POLL_INTERVAL = Duration.ofSeconds(5);

  private final Admin admin;
  private final TopicDescription first;
  private Future<TopicDescription> pending;
  private long askedAt = System.nanoTime();

  TopicIdentity(Admin admin) {
    this.admin = admin;
    this.pending = describe();
    this.first = answerTo(pending);
  }

  String id() {
    return first.topicId().toString();
  }

  /**
   * Asks now, so that no record of another topic is taken for one of this.
   *
   * @throws KafkaException if the topic is gone or replaced, or Kafka does not answer
   */
  void verify() {
    refuseOther(answerTo(describe()));
  }

  /** Like {@link #verify} every few seconds, but never waits, and is content with no answer. */
  void verifyInBackground() {
    if (!pending.isDone()) {
      return;
    }
    TopicDescription found = first;
    try {
      found = answerTo(pending);
    } catch (KafkaException e) {
      if (e.getCause() instanceof UnknownTopicOrPartitionException) {
        throw e;
      }
    }
    refuseOther(found);
    if (System.nanoTime() - askedAt > POLL_INTERVAL.toNanos()) {
      askedAt = System.nanoTime();
      pending = describe();
    }
  }

  private void refuseOther(TopicDescription found) {
    if (!found.topicId().equals(first.topicId())) {
      throw new KafkaException(Names.EVENTS_TOPIC + " was made anew, and is read from its start");
    }
    // A consumer would take minutes to notice by itself.
    if (found.partitions().size() != first.partitions().size()) {
      throw new KafkaException(Names.EVENTS_TOPIC + " has got more partitions");
    }
  }

  private Future<TopicDescription> describe() {
    return admin
        .describeTopics(List.of(Names.EVENTS_TOPIC))
        .allTopicNames()
        .thenApply(topics -> topics.get(Names.EVENTS_TOPIC));
  }

  private static TopicDescription answerTo(Future<TopicDescription> description) {
    try {
      return description.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      throw new KafkaException(
          Names.EVENTS_TOPIC + " cannot be described",
          e instanceof ExecutionException ? e.getCause() : e);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }
}
