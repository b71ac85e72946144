package dev.sutler.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.net.http.HttpRequest;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Where the API is, and the token that may be sent there. No message repeats either as given. */
final class ApiEndpoint {

  private static final Pattern TOKEN = Pattern.compile("\\p{Graph}+");

  /** Any other name could point to this machine now and to another at the next request. */
  private static final Pattern ADDRESS_OR_LOCALHOST =
      Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[[0-9a-f:.]+]");

  private final URI url;
  private final String token;

  ApiEndpoint(String url, String token) {
    this.url = parse(url);
    this.token = token.strip();
    if (!TOKEN.matcher(this.token).matches()) {
      throw new IllegalArgumentException(
          "The token must be the one word that \"sutler token create\" printed.");
    }
    if (!isEncrypted() && !isLoopback(this.url.getHost())) {
      throw new IllegalArgumentException(
          "%s would send the token in clear to another machine. Use https://.".formatted(this.url));
    }
  }

  /** Makes any text one segment of a path, or one value of a query. */
  static String escape(String text) {
    if (text.isEmpty() || text.equals(".") || text.equals("..")) {
      throw new IllegalArgumentException("\"%s\" is not a name or an id.".formatted(text));
    }
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  boolean isEncrypted() {
    return url.getScheme().equalsIgnoreCase("https");
  }

  /** Begins a request for an escaped path below {@code /v1/}. */
  HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(url + "/v1/" + path))
        .header("Authorization", "Bearer " + token);
  }

  @Override
  public String toString() {
    return url.toString();
  }

  private static URI parse(String text) {
    URI url;
    try {
      url = new URI(text.strip().replaceFirst("(/v1)?/*$", ""));
    } catch (URISyntaxException e) {
      throw malformed();
    }
    if (!String.valueOf(url.getScheme()).matches("(?i)https?")
        || url.getHost() == null
        || url.getRawUserInfo() != null
        || url.getRawQuery() != null
        || url.getRawFragment() != null) {
      throw malformed();
    }
    return url;
  }

  private static IllegalArgumentException malformed() {
    return new IllegalArgumentException(
        "The URL must be like https://sutler.example.com:8700, with no user, query or fragment.");
  }

  private static boolean isLoopback(String host) {
    try {
      return ADDRESS_OR_LOCALHOST.matcher(host).matches()
          && Arrays.stream(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress);
    } catch (UnknownHostException e) {
      return false;
    }
  }
}
