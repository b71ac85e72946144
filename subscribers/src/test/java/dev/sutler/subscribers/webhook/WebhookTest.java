package dev.sutler.subscribers.webhook;

import static dev.sutler.subscribers.Story.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import dev.sutler.client.events.Subscription;
import dev.sutler.schemas.EventType;
import dev.sutler.subscribers.Broker;
import dev.sutler.subscribers.Hook;
import dev.sutler.subscribers.Story;
import dev.sutler.subscribers.http.DeadLetters;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;

class WebhookTest {
  private static final List<String> SECRETS = List.of(secret("o"), secret("n"));

  private final Story story = new Story();
  private final String group = Broker.newName();
  private final DeadLetters letters = new DeadLetters(Broker.kafka(), group);

  @Test
  void ridesOutAnOutageAndSignsSoThatTheReferenceLibraryAgrees() throws Exception {
    List<Integer> statuses = List.of(429, 0, 503, 200);
    try (Hook hook = new Hook((count, body) -> statuses.get(count));
        Subscription unused = subscribe(hook)) {
      Broker.publish(story.resource(EventType.RESOURCE_CREATED, "filtered", "1", null));
      Broker.publish(story.taint("vm.a", "größer"));
      await().atMost(PATIENCE).until(() -> !hook.taken().isEmpty());

      assertThat(hook.posts).hasSize(4).allMatch(post -> post.body().contains("größer"));
      assertThat(hook.posts.get(1).time())
          .isAfterOrEqualTo(hook.posts.get(0).time().plusSeconds(2));
      Hook.Post post = hook.posts.get(3);
      for (String secret : SECRETS) {
        new com.standardwebhooks.Webhook(secret)
            .verify(post.body(), HttpHeaders.of(post.headers(), (name, value) -> true));
      }
    }
  }

  @Test
  void setsAsideWhatIsNeverTakenAndGoesOn() throws Exception {
    try (letters;
        Hook hook = new Hook((count, body) -> body.contains("poison") ? 400 : 200);
        Subscription unused = subscribe(hook)) {
      Broker.publish(story.stack, "{}");
      Broker.publish(story.taint("poison", ""), story.taint("fine", ""));
      await().atMost(PATIENCE).until(() -> !hook.taken().isEmpty());
    }
    List<ConsumerRecord<String, String>> kept = new ArrayList<>();
    try (KafkaConsumer<String, String> reader =
        new KafkaConsumer<>(
            new HashMap<>(Broker.kafka()), new StringDeserializer(), new StringDeserializer())) {
      reader.assign(List.of(new TopicPartition(DeadLetters.TOPIC, 0)));
      reader.seekToBeginning(reader.assignment());
      await()
          .atMost(PATIENCE)
          .until(
              () -> {
                reader.poll(Duration.ofMillis(100)).forEach(kept::add);
                return kept.size() == 2;
              });
    }
    assertThat(kept.get(0).value()).isEqualTo("{}");
    assertThat(kept.get(1).key()).isEqualTo(group);
    assertThat(kept.get(1).value()).contains("poison");
    assertThat(kept.get(1).headers().lastHeader("sutler-error").value())
        .asString(UTF_8)
        .isEqualTo("the target answered HTTP 400");
  }

  @Test
  void refusesAWeakSecretWithoutRepeatingIt() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Signer("whsec_aHVudGVy"))
        .withMessageNotContaining("aHVudGVy");
  }

  private Subscription subscribe(Hook hook) throws InterruptedException {
    Subscription subscription =
        Subscription.builder(Broker.kafka(), group)
            .types(Set.of(EventType.RESOURCE_TAINTED))
            .startBatches(
                new Webhook(hook.target(), new Signer(String.join(" ", SECRETS)), letters));
    assertThat(subscription.awaitReady(PATIENCE)).isTrue();
    return subscription;
  }

  private static String secret(String letter) {
    return "whsec_" + Base64.getEncoder().encodeToString(letter.repeat(32).getBytes(UTF_8));
  }
}
