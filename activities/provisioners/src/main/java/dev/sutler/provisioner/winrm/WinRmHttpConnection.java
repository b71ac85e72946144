package dev.sutler.provisioner.winrm;

import dev.sutler.provisioner.transport.BackgroundThreads;
import dev.sutler.provisioner.winrm.ntlm.WinRmAccount;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.channels.SocketChannel;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.DefaultConnectionReuseStrategy;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.io.Closer;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP connection, for one request at a time. NTLM logs in a connection and numbers the
 * messages on it, so no pooling client stands in between; nor is there one that could repeat a
 * request or follow a redirect. An interrupt closes it.
 */
final class WinRmHttpConnection implements AutoCloseable {
  static final String SOAP = "application/soap+xml;charset=UTF-8";

  private static final Set<Integer> FROM_PROXY = Set.of(403, 407, 502, 503, 504);
  private static final int LONGEST_BODY = 4 * SoapRequest.LARGEST;
  private static final Http1Config BOUNDS =
      Http1Config.custom().setMaxLineLength(16_384).setMaxHeaderCount(100).build();

  private final WinRmAccount account;
  private final SocketChannel channel;
  private final DefaultBHttpClientConnection http = new DefaultBHttpClientConnection(BOUNDS);
  private final @Nullable X509Certificate certificate;
  private final @Nullable HttpProxy forwarder;

  /**
   * Speaks through the socket, which is the channel's own or TLS on top of it.
   *
   * @param forwarder the proxy at the other end, if that passes on each request by itself
   */
  WinRmHttpConnection(
      WinRmAccount account,
      SocketChannel channel,
      Socket socket,
      @Nullable X509Certificate certificate,
      @Nullable HttpProxy forwarder)
      throws IOException {
    this.forwarder = forwarder;
    this.account = account;
    this.channel = channel;
    this.certificate = certificate;
    http.bind(socket);
  }

  /** What the host showed, under HTTPS. */
  @Nullable X509Certificate certificate() {
    return certificate;
  }

  /**
   * Sends one request, once.
   *
   * @param limit for all of the exchange, so that a host that stops reading is noticed too
   * @throws SocketTimeoutException if the limit passed
   */
  WinRmResponse post(
      @Nullable String authorization, String contentType, byte[] body, Duration limit)
      throws IOException {
    ClassicHttpRequest request =
        new BasicClassicHttpRequest(
            "POST", (HttpHost) null, forwarder == null ? "/wsman" : account.url());
    if (forwarder != null) {
      forwarder.authorize(request);
    }
    request.addHeader("Host", account.authority());
    request.addHeader("User-Agent", "Sutler");
    request.addHeader("Connection", "Keep-Alive");
    request.addHeader("Content-Type", contentType);
    request.addHeader("Content-Length", body.length);
    if (authorization != null) {
      request.addHeader("Authorization", authorization);
    }
    request.setEntity(new ByteArrayEntity(body, null));
    try {
      return within(limit, channel, () -> exchange(request));
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  private WinRmResponse exchange(ClassicHttpRequest request) throws IOException {
    HttpCoreContext context = HttpCoreContext.create();
    try {
      ClassicHttpResponse response = new HttpRequestExecutor().execute(request, http, context);
      HttpEntity entity = response.getEntity();
      byte[] body = entity == null ? new byte[0] : entity.getContent().readNBytes(LONGEST_BODY);
      if (body.length == LONGEST_BODY) {
        throw new ProtocolException("it is larger than was asked for");
      }
      // Some proxies hang up after each answer without saying so.
      if (forwarder != null
          || !DefaultConnectionReuseStrategy.INSTANCE.keepAlive(request, response, context)) {
        close();
      }
      if (forwarder != null && FROM_PROXY.contains(response.getCode())) {
        throw forwarder.failure("HTTP status " + response.getCode());
      }
      List<String> challenges =
          Stream.of(response.getHeaders("WWW-Authenticate"))
              .flatMap(header -> Stream.of(header.getValue().split(",")))
              .map(String::strip)
              .toList();
      Header type = response.getFirstHeader("Content-Type");
      return new WinRmResponse(
          response.getCode(), challenges, type == null ? "" : type.getValue(), body);
    } catch (HttpException e) {
      throw new ProtocolException("it is not HTTP");
    }
  }

  /** Whether a request may follow: the host has not closed its end in the meantime. */
  boolean usable() {
    try {
      return channel.isOpen() && !http.isStale();
    } catch (IOException e) {
      return false;
    }
  }

  /** Closes beneath TLS, whose own closing could block. */
  @Override
  public void close() {
    Closer.closeQuietly(channel);
  }

  /** Work on a channel. */
  interface Work<T> {
    T run() throws IOException;
  }

  /** Does the work, or closes its channel and throws {@link SocketTimeoutException}. */
  static <T> T within(Duration limit, SocketChannel channel, Work<T> work) throws IOException {
    AtomicBoolean late = new AtomicBoolean();
    Runnable cancelTimer =
        BackgroundThreads.after(
            limit,
            () -> {
              late.set(true);
              Closer.closeQuietly(channel);
            });
    try {
      return work.run();
    } catch (IOException e) {
      throw late.get() ? new SocketTimeoutException() : e;
    } finally {
      cancelTimer.run();
    }
  }
}
