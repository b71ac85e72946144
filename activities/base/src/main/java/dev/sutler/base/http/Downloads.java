package dev.sutler.base.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.failure.RetryableException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;

/**
 * GET requests, with the proxies and the certificate authorities that an environment names. A
 * broken connection or a busy server is tried three times. A token, or the user part of a URL, goes
 * only to the scheme, host and port first asked. Every failure is a {@link NonRetryableException}.
 * Thread-safe.
 */
public final class Downloads {
  private static final long LARGEST_DOCUMENT = 32L << 20;
  private static final int TRIES = 3;
  private static final int MOST_REDIRECTS = 10;
  private static final Duration PAUSE = Duration.ofMillis(300);
  private static final Duration TIMEOUT = Duration.ofMinutes(30);
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final Set<Integer> BUSY = Set.of(408, 429, 500, 502, 503, 504);

  private final Map<String, String> environment;

  /** Where a body goes. It is opened anew for each try. */
  private interface Sink {
    OutputStream open() throws IOException;
  }

  /** Hears how a download is going. */
  public interface Progress {
    /** The total is what the server announced, or negative if it did not. */
    void at(long received, long total);
  }

  private record Receiver(Sink sink, long largest, Progress progress) {}

  public Downloads(Map<String, String> environment) {
    this.environment = Map.copyOf(environment);
  }

  /** Reads a document of up to 32 MiB, and returns whatever status the server gives. */
  public DownloadResponse get(URI url, Optional<String> token) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    Sink sink =
        () -> {
          body.reset();
          return body;
        };
    DownloadResponse reply =
        follow(url, token, new Receiver(sink, LARGEST_DOCUMENT, (received, total) -> {}));
    return new DownloadResponse(reply.url(), reply.status(), reply.headers(), body.toString(UTF_8));
  }

  /** Writes the body to a file, which the caller removes after a failure. */
  public void save(URI url, Optional<String> token, Path file, long largest, Progress progress) {
    follow(url, token, new Receiver(() -> Files.newOutputStream(file), largest, progress))
        .orRefuse();
  }

  private DownloadResponse follow(URI first, Optional<String> token, Receiver receiver) {
    Optional<String> authorization =
        Optional.ofNullable(first.getUserInfo())
            .map(user -> user.contains(":") ? user : user + ":")
            .map(user -> "Basic " + Base64.getEncoder().encodeToString(user.getBytes(UTF_8)))
            .or(() -> token.map(text -> "Bearer " + text));
    URI url = first;
    for (int hop = 0; hop <= MOST_REDIRECTS; hop++) {
      if (url.getHost() == null || !String.valueOf(url.getScheme()).matches("https?")) {
        throw failure(url, "it is not an HTTP URL");
      }
      DownloadResponse reply =
          retrying(url, Urls.sameOrigin(first, url) ? authorization : Optional.empty(), receiver);
      Optional<String> location = reply.header("Location");
      if (!REDIRECTS.contains(reply.status()) || location.isEmpty()) {
        return reply;
      }
      URI next = Urls.resolve(url, location.get());
      if (url.getScheme().equals("https") && "http".equals(next.getScheme())) {
        throw failure(url, "it redirects from HTTPS to plain HTTP");
      }
      url = next;
    }
    throw failure(first, "it redirects more than ten times");
  }

  private DownloadResponse retrying(URI url, Optional<String> authorization, Receiver receiver) {
    for (int attempt = 1; ; attempt++) {
      try {
        DownloadResponse reply = exchange(url, authorization, receiver);
        if (attempt == TRIES || !BUSY.contains(reply.status())) {
          return reply;
        }
      } catch (NetworkSettingException e) {
        throw new NonRetryableException(String.valueOf(e.getMessage()), e);
      } catch (UnknownHostException e) {
        throw failure(url, "the host is unknown (" + e.getMessage() + ")");
      } catch (IOException e) {
        if (attempt == TRIES || e instanceof SSLException) {
          throw failure(url, String.valueOf(e.getMessage()));
        }
      }
      try {
        Thread.sleep(PAUSE.toMillis() * attempt * attempt);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new RetryableException("The download was interrupted.");
      }
    }
  }

  private DownloadResponse exchange(URI url, Optional<String> authorization, Receiver receiver)
      throws IOException {
    HttpGet request = new HttpGet(url.toASCIIString().replaceFirst("^(\\w+://)[^/?#]*@", "$1"));
    authorization.ifPresent(value -> request.setHeader("Authorization", value));
    try (CloseableHttpClient client = HttpClients.open(url, environment);
        ClassicHttpResponse response = client.executeOpen(null, request, null)) {
      try {
        HttpEntity body = response.getEntity();
        if (response.getCode() / 100 == 2) {
          receive(
              url,
              body == null ? InputStream.nullInputStream() : body.getContent(),
              body == null ? 0 : body.getContentLength(),
              receiver);
        }
      } finally {
        // Closing alone would read the rest of a body, however long.
        request.cancel();
      }
      Map<String, String> headers = new TreeMap<>();
      for (Header header : response.getHeaders()) {
        headers.putIfAbsent(header.getName().toLowerCase(Locale.ROOT), header.getValue());
      }
      return new DownloadResponse(url, response.getCode(), headers, "");
    }
  }

  private static void receive(URI url, InputStream body, long announced, Receiver receiver)
      throws IOException {
    long deadline = System.nanoTime() + TIMEOUT.toNanos();
    byte[] buffer = new byte[1 << 16];
    long total = 0;
    try (OutputStream out = receiver.sink().open()) {
      for (int count = body.read(buffer); count >= 0; count = body.read(buffer)) {
        total += count;
        if (total > receiver.largest()) {
          throw failure(url, "it is larger than %,d bytes".formatted(receiver.largest()));
        }
        if (System.nanoTime() - deadline > 0) {
          throw failure(url, "it takes over half an hour");
        }
        out.write(buffer, 0, count);
        receiver.progress().at(total, announced);
      }
    }
  }

  private static NonRetryableException failure(URI url, String reason) {
    return new NonRetryableException(
        Urls.redact("%s cannot be fetched: %s.".formatted(url, reason)));
  }
}
