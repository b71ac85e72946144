package dev.sutler.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sutler.schemas.Role;
import dev.sutler.server.api.http.ApiLimits;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Writer;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Reading, following and resuming a log, also from a worker that does not have the run. */
@Timeout(120)
class ApiLogTest {
  private static final String EVENTS = "text/event-stream";
  private static final Duration OFTEN = Duration.ofMillis(50);
  private static final ApiLimits WATCHFUL =
      new ApiLimits(
          ApiLimits.DEFAULT.requests(),
          ApiLimits.DEFAULT.failedLogins(),
          3,
          2,
          Duration.ofMinutes(1),
          OFTEN,
          OFTEN);

  private static ApiWorker worker;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    worker = new ApiWorker(folder);
  }

  @AfterAll
  static void stop() {
    worker.close();
  }

  @Test
  void manyFollowersGetTheWholeLogThoughOneReadsNothingForLong() throws Exception {
    String run = worker.waitingRun("seq -f %0100g 100000");
    String log = "runs/" + run + "/log";
    String early = worker.admin.get(log).body();
    try (ApiServer other = worker.anotherApi(null, ApiLimits.DEFAULT)) {
      ApiUser user = worker.at(other, worker.admin);
      InputStream stalled = user.open(log + "?follow=true", "*/*").body();
      List<CompletableFuture<HttpResponse<String>>> followers =
          Stream.generate(
                  () ->
                      user.http()
                          .sendAsync(
                              user.request("GET " + log + "?follow=true", "").build(),
                              HttpResponse.BodyHandlers.ofString()))
              .limit(4)
              .toList();

      worker.admin.expect(204, "POST runs/" + run + "/approve", "");
      worker.admin.awaitPhase(run, "ended");

      String whole = worker.admin.get(log).body();
      assertThat(early).contains("will be created");
      assertThat(whole.startsWith(early) && whole.contains("Apply complete!")).isTrue();
      assertThat(
              whole
                  .lines()
                  .filter(line -> line.matches("terraform_data.disk \\(local-exec\\): \\d+"))
                  .mapToInt(line -> Integer.parseInt(line.substring(line.length() - 9)))
                  .toArray())
          .isEqualTo(IntStream.rangeClosed(1, 100_000).toArray());
      assertThat(followers).allMatch(follower -> follower.join().body().equals(whole));
      assertThat(new String(stalled.readAllBytes(), UTF_8).equals(whole)).isTrue();
    }
  }

  @Test
  void resumesAfterAnyEventOrByteWithNoLossOrRepeat() {
    String log = "runs/" + worker.endedRun("echo één; echo; echo id: 7") + "/log";
    String text = worker.admin.get(log).body();
    String all = events(log, "");
    List<String> events = List.of(all.split("(?<=\n\n)"));

    assertThat(events.get(events.size() - 1))
        .isEqualTo("event: end\ndata: {\"status\":\"succeeded\"}\n\n");
    assertThat(
            events.subList(0, events.size() - 1).stream()
                .flatMap(String::lines)
                .filter(line -> line.startsWith("data: "))
                .map(line -> line.substring(6) + "\n")
                .collect(Collectors.joining()))
        .isEqualTo(text);
    for (int i = 1; i < events.size(); i++) {
      String id = events.get(i - 1).lines().toList().get(1).substring("id: ".length());
      assertThat(events(log, id))
          .isEqualTo(String.join("", events.subList(i, events.size())))
          .isEqualTo(events(log + "?after=" + id, ""));
    }
    String head = text.substring(0, text.indexOf("n\n", text.lastIndexOf("één")));
    assertThat(head + worker.admin.get(log + "?offset=" + head.getBytes(UTF_8).length).body())
        .isEqualTo(text);
  }

  @Test
  void aQuietStreamIsKeptAliveUntilItsTokenIsRevoked() throws IOException {
    String log = "runs/" + worker.waitingRun("true") + "/log";
    try (ApiServer other = worker.anotherApi(null, WATCHFUL)) {
      ApiUser user = worker.at(other, worker.user("leaver", "*", Role.READ));
      BufferedReader stream =
          new BufferedReader(new InputStreamReader(user.open(log, EVENTS).body(), UTF_8));
      assertThat(
              stream
                  .lines()
                  .dropWhile(line -> !line.contains("Plan: 1 to add"))
                  .anyMatch(":"::equals))
          .isTrue();

      worker.admin.expect(204, "DELETE tokens/leaver", "");

      assertThatThrownBy(() -> stream.transferTo(Writer.nullWriter()))
          .isInstanceOf(IOException.class);
    }
  }

  @Test
  void followersAreLimitedFreedWhenTheyLeaveAndBrokenOffAtShutdown() throws IOException {
    String log = "runs/" + worker.waitingRun("true") + "/log?follow=true";
    InputStream staying;
    try (ApiServer other = worker.anotherApi(null, WATCHFUL)) {
      ApiUser first = worker.at(other, worker.admin);
      ApiUser second = worker.at(other, worker.user("second", "*", Role.READ));
      staying = first.open(log, "*/*").body();
      InputStream leaving = first.open(log, "*/*").body();
      first.expect(429, "GET " + log, "");
      assertThat(second.open(log, "*/*").statusCode()).isEqualTo(200);
      second.expect(429, "GET " + log, "");

      leaving.close();

      await()
          .atMost(Duration.ofSeconds(30))
          .until(() -> first.open(log, "*/*").statusCode() == 200);
    }
    assertThatThrownBy(staying::readAllBytes).isInstanceOf(IOException.class);
  }

  @Test
  void aFollowerOutlastsTheIdleLimit() throws IOException {
    String run = worker.waitingRun("true");
    ApiLimits usual = ApiLimits.DEFAULT;
    ApiLimits impatient =
        new ApiLimits(
            usual.requests(),
            usual.failedLogins(),
            9,
            9,
            Duration.ofMillis(500),
            usual.tokenRecheck(),
            usual.keepAlive());
    try (ApiServer other = worker.anotherApi(null, impatient)) {
      InputStream follower =
          worker.at(other, worker.admin).open("runs/" + run + "/log?follow=true", "*/*").body();
      for (int i = 0; i < 2; i++) {
        try (Socket silent = new Socket("127.0.0.1", other.port())) {
          assertThat(silent.getInputStream().read()).isNegative();
        }
      }

      worker.admin.expect(204, "POST runs/" + run + "/reject", "");

      assertThat(new String(follower.readAllBytes(), UTF_8)).contains("The plan was rejected");
    }
  }

  private static String events(String log, String lastId) {
    return worker
        .admin
        .send(
            worker
                .admin
                .request("GET " + log, "")
                .header("Accept", EVENTS)
                .header("Last-Event-ID", lastId))
        .body()
        .replaceAll("(?m)^:\n\n", "");
  }
}
