package dev.sutler.provisioner.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.net.Socket;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** HTTP's CONNECT method (RFC 9110), with Basic authentication. */
public final class HttpConnect {
  private static final Pattern STATUS = Pattern.compile("HTTP/1\\.\\d (\\d{3})");
  private static final String NOT_HTTP = "its answer is not HTTP";
  private static final int LONGEST_HEAD = 64 * 1024;

  private HttpConnect() {}

  /**
   * Asks the proxy at the socket's other end for a tunnel, and returns the status of its answer.
   *
   * @param login {@code user:password}
   */
  public static int request(Socket proxy, String authority, @Nullable String login)
      throws IOException {
    String headers = login == null ? "" : "Proxy-Authorization: " + basic(login) + "\r\n";
    String request = "CONNECT %s HTTP/1.1\r\nHost: %<s\r\n%s\r\n".formatted(authority, headers);
    proxy.getOutputStream().write(request.getBytes(UTF_8));
    Matcher status = STATUS.matcher(head(proxy.getInputStream()));
    if (!status.lookingAt()) {
      throw new ProtocolException(NOT_HTTP);
    }
    return Integer.parseInt(status.group(1));
  }

  /** The value of a header that logs in with {@code user:password}. */
  public static String basic(String login) {
    return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
  }

  /** Reads byte by byte, since the host's greeting may follow in the same packet. */
  private static String head(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\n\n", head.length() - 2) < 0) {
      int next = in.read();
      if (next < 0 || head.length() > LONGEST_HEAD) {
        throw new ProtocolException(NOT_HTTP);
      }
      if (next != '\r') {
        head.append((char) next);
      }
    }
    return head.toString();
  }
}
