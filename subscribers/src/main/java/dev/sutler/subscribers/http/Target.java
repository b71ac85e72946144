package dev.sutler.subscribers.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.client.events.Backoff;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An address to post to. The address is a credential, so no log, error or reason repeats it. */
public final class Target {
  private static final Logger LOG = LoggerFactory.getLogger(Target.class);
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Set<Integer> LATER = Set.of(408, 425, 429);
  private static final Set<Integer> NEVER = Set.of(400, 413, 415, 422);

  /** A 404 or a 403 may be a proxy's while the receiver is deployed: these take half a minute. */
  private static final int DOUBTFUL_TRIES = 7;

  private static final int LONGEST_CODE = 64;
  private static final int LAST_PORT = 65_535;

  // HTTP/2 would send plain-text servers an upgrade request, which some refuse.
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final URI address;

  private Target(URI address) {
    this.address = address;
  }

  /**
   * Checks the address, and sends nothing.
   *
   * @throws IllegalArgumentException whose message completes a sentence about the setting
   */
  public static Target at(String url) {
    try {
      URI uri = new URI(url);
      if (uri.getUserInfo() != null) {
        throw new IllegalArgumentException("may hold no user or password before the host.");
      }
      boolean web = "http".equals(uri.getScheme()) || "https".equals(uri.getScheme());
      if (web && uri.getHost() != null && uri.getPort() <= LAST_PORT) {
        return new Target(uri);
      }
    } catch (URISyntaxException e) {
      LOG.debug("An address cannot be parsed: {}", e.getReason());
    }
    throw new IllegalArgumentException("must be an http or https address.");
  }

  /**
   * Posts the body until it is taken, through an outage of any length.
   *
   * @param headers asked for anew at each try
   * @return why the body will never be taken; empty once it has been
   */
  public Optional<String> post(String body, Supplier<Map<String, String>> headers)
      throws InterruptedException {
    Backoff backoff = new Backoff();
    int doubts = 0;
    while (true) {
      Duration wait = backoff.next();
      String problem;
      try {
        Answer answer = send(body, headers.get());
        int status = answer.status();
        if (status / 100 == 2) {
          return Optional.empty();
        }
        problem = answer.describe();
        boolean passing = status >= 500 || LATER.contains(status);
        if (NEVER.contains(status) || (!passing && ++doubts == DOUBTFUL_TRIES)) {
          return Optional.of(problem);
        }
        wait = answer.retryAfter().compareTo(wait) > 0 ? answer.retryAfter() : wait;
      } catch (ExecutionException | TimeoutException e) {
        Throwable cause = e.getCause() == null ? e : e.getCause();
        problem = "no answer (" + cause.getClass().getSimpleName() + ")";
      }
      LOG.warn("{}; posting again in {} ms", problem, wait.toMillis());
      Thread.sleep(wait.toMillis());
    }
  }

  private Answer send(String body, Map<String, String> headers)
      throws ExecutionException, InterruptedException, TimeoutException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address)
            .timeout(PATIENCE)
            .header("User-Agent", "Sutler")
            .POST(HttpRequest.BodyPublishers.ofString(body, UTF_8));
    headers.forEach(request::header);
    StringBuilder start = new StringBuilder();
    CompletableFuture<HttpResponse<Void>> call =
        client.sendAsync(
            request.build(),
            HttpResponse.BodyHandlers.ofByteArrayConsumer(
                part ->
                    part.filter(unused -> start.length() <= LONGEST_CODE)
                        .ifPresent(bytes -> start.append(new String(bytes, UTF_8)))));
    try {
      // The request's own limit ends with the headers.
      HttpResponse<Void> response = call.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
      return new Answer(
          response.statusCode(),
          start.toString().strip(),
          response
              .headers()
              .firstValue("Retry-After")
              .map(value -> RetryAfter.parse(value, Instant.now()))
              .orElse(Duration.ZERO));
    } finally {
      call.cancel(true);
    }
  }

  private record Answer(int status, String body, Duration retryAfter) {
    /** Slack's codes, such as invalid_payload, are kept. Any other body may quote the address. */
    String describe() {
      boolean isCode = body.length() <= LONGEST_CODE && body.matches("[a-z]+(_[a-z]+)+");
      return "the target answered HTTP " + status + (isCode ? " " + body : "");
    }
  }
}
