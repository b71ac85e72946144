package dev.sutler.subscribers.chat;

import static dev.sutler.subscribers.Story.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.client.events.Batch;
import dev.sutler.client.events.Subscription;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.PlannedChange;
import dev.sutler.schemas.RunKind;
import dev.sutler.subscribers.Broker;
import dev.sutler.subscribers.Hook;
import dev.sutler.subscribers.Story;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChatTest {
  private final Story story = new Story();
  private Instant now = Instant.parse("2030-01-01T00:00:00Z");
  private final Editor editor = new Editor(() -> now, true);

  @Test
  void postsATaintAgainWhenAskedTo() throws Exception {
    try (Hook hook = new Hook((count, body) -> count == 0 ? 429 : 200);
        Subscription subscription =
            Subscription.builder(Broker.kafka(), Broker.newName())
                .types(Chat.USUAL_TYPES)
                .startBatches(Chat.teams(hook.target(), Chat.USUAL_TYPES, (record, why) -> {}))) {
      assertThat(subscription.awaitReady(PATIENCE)).isTrue();
      Broker.publish(story.taint("vm.web", "disk is full"));
      await().atMost(PATIENCE).until(() -> !hook.taken().isEmpty());
      assertThat(hook.taken()).containsExactly(hook.posts.get(0).body());
      assertThat(hook.taken().get(0)).contains("AdaptiveCard", "disk is full");
    }
  }

  @Test
  void aTaintSaysAllThatIsNeededToActOnIt() {
    Notice notice = notice(Stream.of(story.taint("vm.web", "x".repeat(9000) + "\ndisk is full\n")));
    for (JsonNode message : List.of(SlackMessage.of(notice), TeamsMessage.of(notice))) {
      assertThat(message.toString())
          .contains("vm.web", "2 (remote-exec)", "exit code 7", "disk is full", Story.HISTORY)
          .contains("sutler apply -repair -stack=" + story.stack);
    }
  }

  @Test
  void outputMentionsNobodyAndLinksNowhere() {
    String output =
        "``` <!channel> <@U1> @here <at>Ann</at> <https://evil.test|a> [a](https://evil.test) www.evil.test {{DATE(x)}} \u202Eb \033[31mred";
    Notice notice = notice(Stream.of(story.taint("vm[\"<!here>\"]", output)));
    for (JsonNode message : List.of(SlackMessage.of(notice), TeamsMessage.of(notice))) {
      assertThat(message.toString())
          .doesNotContain(
              "<!", "<@", "@here", "<at>", "https://evil", "](", "www.", "\u202E", "[31m")
          .contains("red");
    }
    assertThat(SlackMessage.of(notice).toString()).doesNotContain("``` ");
    assertThat(TeamsMessage.of(notice).toString()).doesNotContain("{{DATE", "\"TextBlock\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "<", "\"", "😀", "://", "{", "a\n"})
  void theLargestMessageIsWithinBothServicesLimits(String filler) {
    String text = filler.repeat(3000);
    Stream<Event> ofOneRun = IntStream.range(0, 100).mapToObj(i -> story.taint(text, text));
    Stream<Event> ofOthers = Stream.generate(() -> new Story().taint(text, text)).limit(100);
    Notice notice = notice(Stream.concat(ofOneRun, ofOthers));

    assertThat(TeamsMessage.of(notice).toString().getBytes(UTF_8)).hasSizeLessThan(28_000);
    JsonNode blocks = SlackMessage.of(notice).get("blocks");
    assertThat(blocks).hasSizeLessThanOrEqualTo(50);
    for (JsonNode block : blocks) {
      assertThat(block.at("/text/text").asText()).hasSizeLessThanOrEqualTo(3000);
      assertThat(block.path("fields").size()).isLessThanOrEqualTo(10);
    }
  }

  @Test
  void aFleetThatFailsAtOnceIsOneMessage() {
    Notice notice = notice(IntStream.range(0, 50).mapToObj(i -> story.taint("vm[" + i + "]", "")));
    assertThat(SlackMessage.of(notice).toString()).contains("vm[0] and 49 more", "vm[49]");
  }

  @Test
  void aFleetThatFailsOneByOneIsThreeMessagesInTenMinutes() {
    assertThat(IntStream.range(0, 20).map(i -> edit(Stream.of(story.taint("vm", ""))).size()).sum())
        .isEqualTo(3);
    now = now.plus(Duration.ofMinutes(11));
    assertThat(edit(Stream.of(story.taint("vm", "")))).hasSize(1);
  }

  @Test
  void aDigestLeadsWithTheApprovalThatIsWanted() {
    List<PlannedChange> changes = List.of(new PlannedChange("vm.a", List.of("delete")));
    Event question =
        story.event(
            EventType.RUN_APPROVAL_REQUESTED,
            null,
            new Detail.ApprovalRequested(RunKind.APPLY, "abc", 0, 0, 1, changes, "javascript:x"));
    Stream<Event> taints = Stream.generate(() -> new Story().taint("vm", "")).limit(9);
    assertThat(SlackMessage.of(notice(Stream.concat(taints, Stream.of(question)))).toString())
        .contains(
            "and 9 more", "delete vm.a", "approve -stack=" + story.stack + " -plan-digest=abc")
        .doesNotContain("javascript");
  }

  @Test
  void afterABurstAChannelGetsFourMessagesAMinute() {
    Allowance allowance = new Allowance(() -> now);
    IntStream.range(0, 8).forEach(i -> allowance.spend());
    assertThat(allowance.untilNext()).hasSeconds(15);
    now = now.plusSeconds(60);
    assertThat(allowance.available()).isEqualTo(4);
  }

  private Notice notice(Stream<Event> events) {
    List<Editor.Post> posts = edit(events);
    assertThat(posts).hasSize(1);
    return posts.get(0).notice();
  }

  private List<Editor.Post> edit(Stream<Event> events) {
    return editor
        .edit(events.map(event -> new Batch.Delivery(event, new Batch.Raw(0, 0, ""))).toList(), 8)
        .posts();
  }
}
