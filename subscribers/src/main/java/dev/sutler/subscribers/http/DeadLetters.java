package dev.sutler.subscribers.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.client.events.Batch;
import dev.sutler.client.internal.DeadLetterWriter;
import dev.sutler.client.internal.TopicReader;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one consumer group has set aside on the dead-letter topic, and has sent again since. */
public final class DeadLetters implements SetAside, AutoCloseable {
  public static final String TOPIC = DeadLetterWriter.DEAD_EVENTS_TOPIC;

  private static final Logger LOG = LoggerFactory.getLogger(DeadLetters.class);

  private final Map<String, String> kafka;
  private final String group;
  private final String resentKey;
  private final DeadLetterWriter writer;

  public DeadLetters(Map<String, String> kafka, String group) {
    this.kafka = kafka;
    this.group = group;
    this.resentKey = group + "/resent";
    this.writer = new DeadLetterWriter(kafka);
  }

  @Override
  public void keep(Batch.Raw record, String reason)
      throws ExecutionException, InterruptedException {
    writer.addEvent(group, record.partition(), record.offset(), record.text(), reason);
    LOG.warn(
        "offset {} of partition {} is set aside on {}", record.offset(), record.partition(), TOPIC);
  }

  /** The group's records that have not been sent again, oldest first, by their offsets here. */
  SortedMap<Long, String> unsent() {
    SortedMap<Long, String> unsent = new TreeMap<>();
    try (TopicReader reader = new TopicReader(kafka, TOPIC)) {
      reader.read(
          letter -> {
            String text = letter.value() == null ? "" : new String(letter.value(), UTF_8);
            if (letter.partition() == 0 && group.equals(letter.key())) {
              unsent.put(letter.offset(), text);
            } else if (letter.partition() == 0 && resentKey.equals(letter.key())) {
              unsent.remove(Long.valueOf(text));
            }
            return true;
          });
    }
    return unsent;
  }

  /** Notes it on the topic itself, since Kafka would forget a group's offset after a week. */
  void markResent(long offset) throws ExecutionException, InterruptedException {
    writer.addNote(resentKey, Long.toString(offset));
  }

  @Override
  public void close() {
    writer.close();
  }
}
