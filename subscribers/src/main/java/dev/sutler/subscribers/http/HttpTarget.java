package dev.sutler.subscribers.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.http.HttpClients;
import dev.sutler.subscribers.api.SubscriberSettings;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An address to post to. The address is a credential, so no log, error or reason repeats it. */
public final class HttpTarget {
  private static final Logger LOG = LoggerFactory.getLogger(HttpTarget.class);
  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final int LONGEST_CODE = 64;
  private static final int LAST_PORT = 65_535;

  private static final ExecutorService CALLS =
      Executors.newCachedThreadPool(
          call -> {
            Thread thread = new Thread(call, "http-post");
            thread.setDaemon(true);
            return thread;
          });

  private final CloseableHttpClient client;
  private final URI address;

  private HttpTarget(URI address, Map<String, String> environment) {
    this.client = HttpClients.open(address, environment);
    this.address = address;
  }

  /** The subscriber's {@code URL}. */
  public static HttpTarget of(SubscriberSettings settings) {
    return settings.required(
        "URL", "the address to post to", url -> at(url, settings.environment()));
  }

  /**
   * Checks the address, and sends nothing.
   *
   * @param environment which may name a proxy and certificate authorities
   * @throws IllegalArgumentException whose message completes a sentence about the setting
   */
  public static HttpTarget at(String url, Map<String, String> environment) {
    try {
      URI uri = new URI(url);
      if (uri.getUserInfo() != null) {
        throw new IllegalArgumentException("may hold no user or password before the host.");
      }
      boolean web = "http".equals(uri.getScheme()) || "https".equals(uri.getScheme());
      if (web && uri.getHost() != null && uri.getPort() <= LAST_PORT) {
        return new HttpTarget(uri, environment);
      }
    } catch (URISyntaxException e) {
      LOG.debug("An address cannot be parsed: {}", e.getReason());
    }
    throw new IllegalArgumentException("must be an http or https address.");
  }

  /** Posts the message once. */
  PostOutcome post(HttpMessage message) throws InterruptedException {
    HttpPost request = new HttpPost(address.toASCIIString());
    message.headers().get().forEach(request::setHeader);
    request.setEntity(new ByteArrayEntity(message.body().getBytes(UTF_8), null));
    // On another thread, as a socket's read can neither be interrupted nor limited as a whole.
    Future<PostOutcome> call = CALLS.submit(() -> exchange(request));
    try {
      return call.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      return PostOutcome.unanswered(cause.getClass().getSimpleName());
    } finally {
      request.cancel();
    }
  }

  private PostOutcome exchange(HttpPost request) throws IOException {
    HttpClientContext context = HttpClientContext.create();
    return client.execute(
        request,
        context,
        response ->
            address.getScheme().equals("https") && context.getSSLSession() == null
                ? PostOutcome.unanswered("the proxy answered HTTP " + response.getCode())
                : read(response));
  }

  private static PostOutcome read(ClassicHttpResponse response) throws IOException {
    HttpEntity entity = response.getEntity();
    String body =
        entity == null
            ? ""
            : new String(entity.getContent().readNBytes(LONGEST_CODE + 1), UTF_8).strip();
    // Slack's codes, such as invalid_payload, are kept. Any other body may quote the address.
    boolean isCode = body.length() <= LONGEST_CODE && body.matches("[a-z]+(_[a-z]+)+");
    Header retryAfter = response.getFirstHeader("Retry-After");
    return PostOutcome.answered(
        response.getCode(),
        isCode ? " " + body : "",
        retryAfter == null
            ? Duration.ZERO
            : RetryAfter.parse(retryAfter.getValue(), Instant.now()));
  }
}
