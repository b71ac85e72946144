package dev.sutler.subscribers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.client.internal.DeadLetterWriter;
import dev.sutler.client.internal.TopicReader;
import dev.sutler.schemas.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class DeadLetterWriterTest {
  private static final String TOO_LARGE = "x".repeat(2 << 20);

  private final String key = Broker.newName();

  @Test
  void keepsACommandWithItsHeadersOrElseItsStart() throws Exception {
    try (DeadLetterWriter writer = new DeadLetterWriter(Broker.kafka())) {
      for (String value : List.of("small", TOO_LARGE)) {
        var command = new ConsumerRecord<>("in", 2, 7, key.getBytes(UTF_8), value.getBytes(UTF_8));
        command.headers().add("ce_id", "1".getBytes(UTF_8)).add("sutler-error", new byte[1]);
        writer.addCommand(command, "why");
      }
    }
    assertThat(letters(Names.DEAD_LETTER_TOPIC))
        .containsExactly(
            "5 bytes [ce_id=1, sutler-error=why, sutler-origin=in-2@7]",
            "16384 bytes [sutler-error=why, sutler-origin=in-2@7, sutler-truncated=true]");
  }

  @Test
  void keepsAnEventOrElseWhereItIs() throws Exception {
    try (DeadLetterWriter writer = new DeadLetterWriter(Broker.kafka())) {
      writer.addEvent(key, 2, 7, "small", "why");
      writer.addEvent(key, 2, 8, TOO_LARGE, "why");
    }
    assertThat(letters("sutler.events.dlq.v1"))
        .containsExactly(
            "5 bytes [sutler-error=why, sutler-partition=2, sutler-offset=7]",
            "0 bytes [sutler-error=why, sutler-partition=2, sutler-offset=8]");
  }

  private List<String> letters(String topic) {
    List<ConsumerRecord<String, byte[]>> all = new ArrayList<>();
    try (TopicReader reader = new TopicReader(Broker.kafka(), topic)) {
      reader.read(all::add);
    }
    return all.stream()
        .filter(letter -> key.equals(letter.key()))
        .map(letter -> letter.value().length + " bytes " + headers(letter))
        .toList();
  }

  private static List<String> headers(ConsumerRecord<?, ?> letter) {
    return Stream.of(letter.headers().toArray())
        .map(header -> header.key() + "=" + new String(header.value(), UTF_8))
        .toList();
  }
}
