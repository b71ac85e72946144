package dev.sutler.server.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.server.settings.SutlerVersion;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls one API with one token, and checks every answer against the OpenAPI file. */
record ApiUser(HttpClient http, String url, @Nullable String secret) {

  ApiUser with(@Nullable String other) {
    return new ApiUser(http, url, other);
  }

  /** Takes the method and the path after {@code /v1/}. Single quotes in the body become double. */
  HttpRequest.Builder request(String operation, String body) {
    String[] parts = operation.split(" ", 2);
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + "/v1/" + parts[1]))
            .timeout(Duration.ofMinutes(1))
            .method(parts[0], HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')));
    return secret == null ? request : request.header("Authorization", "Bearer " + secret);
  }

  HttpResponse<String> send(HttpRequest.Builder request) {
    HttpResponse<String> answer =
        http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    OpenApiFile.check(answer);
    assertThat(answer.headers().map())
        .containsEntry("Cache-Control", List.of("no-store"))
        .containsEntry("X-Content-Type-Options", List.of("nosniff"))
        .containsEntry("Sutler-Version", List.of(SutlerVersion.current()));
    return answer;
  }

  HttpResponse<String> call(String operation, String body) {
    return send(request(operation, body));
  }

  HttpResponse<String> get(String path) {
    return call("GET " + path, "");
  }

  JsonNode expect(int status, String operation, String body) {
    HttpResponse<String> answer = call(operation, body);
    assertThat(answer.statusCode()).as("%s: %s", operation, answer.body()).isEqualTo(status);
    try {
      return OpenApiFile.JSON.readTree(answer.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  JsonNode json(String path) {
    return expect(200, "GET " + path, "");
  }

  JsonNode awaitPhase(String run, String phase) {
    return await()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofMillis(25))
        .until(() -> json("runs/" + run), found -> found.get("phase").asText().equals(phase));
  }

  /** Returns once the headers are there. */
  HttpResponse<InputStream> open(String path, String accept) {
    return http.sendAsync(
            request("GET " + path, "").header("Accept", accept).build(),
            HttpResponse.BodyHandlers.ofInputStream())
        .join();
  }
}
