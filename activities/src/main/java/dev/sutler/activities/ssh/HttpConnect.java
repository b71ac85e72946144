package dev.sutler.activities.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.activities.step.Connection;
import dev.sutler.activities.step.SshConnection.Proxy;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.util.Base64;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** HTTP's CONNECT method (RFC 9110), with Basic authentication. */
final class HttpConnect {
  private static final Pattern STATUS = Pattern.compile("HTTP/1\\.\\d (\\d{3})");
  private static final int LONGEST_HEAD = 64 * 1024;

  private HttpConnect() {}

  static void ask(Pipe pipe, Proxy proxy, String host, int port) throws IOException {
    StringBuilder request =
        new StringBuilder(
            "CONNECT %s HTTP/1.1\r\nHost: %<s\r\n".formatted(Connection.authority(host, port)));
    if (proxy.user() != null) {
      String login = proxy.user() + ":" + Objects.requireNonNullElse(proxy.password(), "");
      request.append("Proxy-Authorization: Basic ");
      request.append(Base64.getEncoder().encodeToString(login.getBytes(UTF_8))).append("\r\n");
    }
    pipe.out().write(request.append("\r\n").toString().getBytes(UTF_8));
    Matcher status = STATUS.matcher(head(pipe.in()));
    if (!status.lookingAt()) {
      throw new ProtocolException();
    }
    // Tinyproxy answers a wrong password with 401.
    if (status.group(1).matches("40[17]")) {
      throw ProxyTunnel.loginRefused(proxy);
    }
    if (!status.group(1).startsWith("2")) {
      throw ProxyTunnel.cannotConnect(proxy, "HTTP status " + status.group(1));
    }
  }

  /** Reads byte by byte, since the host's greeting may follow in the same packet. */
  private static String head(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\n\n", head.length() - 2) < 0) {
      int next = in.read();
      if (next < 0 || head.length() > LONGEST_HEAD) {
        throw new ProtocolException();
      }
      if (next != '\r') {
        head.append((char) next);
      }
    }
    return head.toString();
  }
}
