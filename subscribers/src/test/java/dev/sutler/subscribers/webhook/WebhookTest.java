package dev.sutler.subscribers.webhook;

import static dev.sutler.subscribers.StackEvents.TIMEOUT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import dev.sutler.client.events.Subscription;
import dev.sutler.schemas.EventCodec;
import dev.sutler.schemas.EventType;
import dev.sutler.subscribers.Broker;
import dev.sutler.subscribers.StackEvents;
import dev.sutler.subscribers.WebhookServer;
import dev.sutler.subscribers.http.DeadLetters;
import dev.sutler.subscribers.http.MessageSender;
import dev.sutler.subscribers.http.Resending;
import java.net.http.HttpHeaders;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebhookTest {
  private static final List<String> SECRETS = List.of(secret("o"), secret("n"));

  private final StackEvents stackEvents = new StackEvents();
  private final String group = Broker.newName();
  private final DeadLetters letters = new DeadLetters(Broker.kafka(), group);
  private Duration serverErrorGrace = MessageSender.SERVER_ERROR_GRACE;

  @Test
  void ridesOutAnOutageAndSignsSoThatTheReferenceLibraryAgrees() throws Exception {
    List<Integer> statuses = List.of(429, 0, 503, 200);
    try (WebhookServer server = new WebhookServer((count, body) -> statuses.get(count));
        Subscription unused = subscribe(server)) {
      Broker.publish(stackEvents.resource(EventType.RESOURCE_CREATED, "filtered", "1", null));
      Broker.publish(stackEvents.taint("vm.a", "größer"));
      await().atMost(TIMEOUT).until(() -> !server.taken().isEmpty());

      assertThat(server.posts).hasSize(4).allMatch(post -> post.body().contains("größer"));
      assertThat(server.posts.get(1).time())
          .isAfterOrEqualTo(server.posts.get(0).time().plusSeconds(2));
      WebhookServer.Post post = server.posts.get(3);
      for (String secret : SECRETS) {
        new com.standardwebhooks.Webhook(secret)
            .verify(post.body(), HttpHeaders.of(post.headers(), (name, value) -> true));
      }
    }
  }

  @Test
  void setsAsideWhatIsNeverTakenAndGoesOn() throws Exception {
    try (letters;
        WebhookServer server =
            new WebhookServer((count, body) -> body.contains("poison") ? 400 : 200);
        Subscription unused = subscribe(server)) {
      Broker.publish(stackEvents.stack, "{}");
      Broker.publish(stackEvents.taint("poison", ""), stackEvents.taint("fine", ""));
      await().atMost(TIMEOUT).until(() -> !server.taken().isEmpty());
    }
    List<ConsumerRecord<String, String>> kept = new ArrayList<>();
    try (KafkaConsumer<String, String> reader =
        new KafkaConsumer<>(
            new HashMap<>(Broker.kafka()), new StringDeserializer(), new StringDeserializer())) {
      reader.assign(List.of(new TopicPartition(DeadLetters.TOPIC, 0)));
      reader.seekToBeginning(reader.assignment());
      await()
          .atMost(TIMEOUT)
          .until(
              () -> {
                reader.poll(Duration.ofMillis(100)).forEach(kept::add);
                kept.removeIf(letter -> !group.equals(letter.key()));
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
  void setsAsideWhatAlwaysGetsAServerErrorAndSendsItAgainOnce() throws Exception {
    serverErrorGrace = Duration.ZERO;
    AtomicBoolean fixed = new AtomicBoolean();
    try (letters;
        WebhookServer server =
            new WebhookServer(
                (count, body) -> body.contains("poison") && !fixed.get() ? 500 : 200)) {
      try (Subscription unused = subscribe(server)) {
        Broker.publish(
            stackEvents.taint("poison1", ""),
            stackEvents.taint("poison2", ""),
            stackEvents.taint("a", ""),
            stackEvents.taint("b", ""),
            stackEvents.taint("c", ""));
        await().atMost(TIMEOUT).until(() -> subjects(server).contains("c"));
        Broker.publish(stackEvents.taint("d", ""));
        await().atMost(TIMEOUT).until(() -> subjects(server).contains("d"));
      }
      assertThat(subjects(server)).containsExactly("a", "b", "c", "d");
      assertThat(Resending.run(letters, webhook(server), server.target()).failures()).hasSize(2);

      fixed.set(true);
      assertThat(Resending.run(letters, webhook(server), server.target()).sent()).isEqualTo(2);
      assertThat(Resending.run(letters, webhook(server), server.target()).sent()).isZero();
      assertThat(subjects(server)).containsExactly("a", "b", "c", "d", "poison1", "poison2");
    }
  }

  @Test
  void setsNothingAsideInAnOutageThatOutlastsItsGracePeriod() throws Exception {
    serverErrorGrace = Duration.ZERO;
    AtomicInteger triesOfFirst = new AtomicInteger();
    try (letters;
        WebhookServer server =
            new WebhookServer(
                (count, body) ->
                    triesOfFirst.addAndGet(body.contains("first") ? 1 : 0) < 3 ? 500 : 200);
        Subscription unused = subscribe(server)) {
      Broker.publish(stackEvents.taint("first", ""), stackEvents.taint("second", ""));
      await().atMost(TIMEOUT).until(() -> server.taken().size() == 2);

      assertThat(subjects(server)).containsExactly("first", "second");
      assertThat(Resending.run(letters, webhook(server), server.target()))
          .isEqualTo(new Resending(0, List.of(), 0));
    }
  }

  @Test
  void postsWhatItMissedOrSetAsideAndNothingElseWhenKafkaHasLostItsOffsets(@TempDir Path folder)
      throws Exception {
    AtomicBoolean fixed = new AtomicBoolean();
    Subscription.Builder builder =
        Subscription.builder(Broker.kafka(), group).progressFile(folder.resolve("progress"));
    try (letters;
        Admin admin = Admin.create(new HashMap<>(Broker.kafka()));
        WebhookServer server =
            new WebhookServer(
                (count, body) -> body.contains("poison") && !fixed.get() ? 400 : 200)) {
      try (Subscription subscription = builder.startBatches(webhook(server))) {
        assertThat(subscription.awaitReady(TIMEOUT)).isTrue();
        Broker.publish(stackEvents.taint("poison", ""), stackEvents.taint("a", ""));
        await().atMost(TIMEOUT).until(() -> subjects(server).contains("a"));
      }
      admin.deleteConsumerGroups(List.of(group)).all().get();
      fixed.set(true);
      Broker.publish(stackEvents.taint("missed", ""));

      try (Subscription unused = builder.startBatches(webhook(server))) {
        await().atMost(TIMEOUT).until(() -> subjects(server).contains("missed"));
      }
      assertThat(subjects(server)).containsExactly("a", "poison", "missed");
    }
  }

  private static List<String> subjects(WebhookServer server) {
    return server.taken().stream()
        .map(body -> EventCodec.decode(body.getBytes(UTF_8)).orElseThrow().subject())
        .toList();
  }

  @Test
  void refusesAWeakSecretWithoutRepeatingIt() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Signer("whsec_aHVudGVy"))
        .withMessageNotContaining("aHVudGVy");
  }

  private Subscription subscribe(WebhookServer server) throws InterruptedException {
    Subscription subscription =
        Subscription.builder(Broker.kafka(), group)
            .types(Set.of(EventType.RESOURCE_TAINTED))
            .startBatches(webhook(server));
    assertThat(subscription.awaitReady(TIMEOUT)).isTrue();
    return subscription;
  }

  private Webhook webhook(WebhookServer server) {
    return new Webhook(
        new MessageSender(server.target(), letters, serverErrorGrace),
        new Signer(String.join(" ", SECRETS)));
  }

  private static String secret(String letter) {
    return "whsec_" + Base64.getEncoder().encodeToString(letter.repeat(32).getBytes(UTF_8));
  }
}
