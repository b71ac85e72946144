package dev.sutler.server.settings;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a command line reaches a worker's HTTP API. No message repeats a value: it may be a secret.
 *
 * @param url what comes before {@code /v1}, with no final slash
 * @param network the variables that choose the proxy and the certificate authorities
 */
public record RemoteSettings(URI url, String token, Map<String, String> network) {
  public static final String URL = "SUTLER_URL";
  public static final String TOKEN = "SUTLER_TOKEN";
  public static final String TOKEN_FILE = "SUTLER_TOKEN_FILE";
  public static final String CA_FILE = "SUTLER_CA_FILE";

  /** Any other name is refused, whatever it resolves to today. */
  private static final Pattern LOOPBACK =
      Pattern.compile(
          "(?i)localhost|127(\\.(25[0-5]|2[0-4]\\d|1?\\d?\\d)){3}|\\[(::|(0{1,4}:){7})0{0,3}1]");

  /** Whether commands go to a worker's HTTP API. */
  public static boolean areGiven(Settings settings) {
    return settings.variable(URL).isPresent();
  }

  /** For settings that {@linkplain #areGiven name a worker}. */
  public static RemoteSettings read(Settings settings, Map<String, String> environment) {
    URI url = address(settings.variable(URL).orElseThrow());
    String token =
        settings
            .variable(TOKEN)
            .orElseThrow(
                () ->
                    new SettingsException(
                        "SUTLER_URL is set, but SUTLER_TOKEN is not. Set it, or SUTLER_TOKEN_FILE, to a token that an admin has made with `sutler token create`."));
    if (!token.matches("[\\w.~+/=-]{1,1024}")) {
      throw new SettingsException(
          "SUTLER_TOKEN is not a token. Give it the one word that `sutler token create` printed.");
    }
    // Plain HTTP stays on this machine, so it gets no proxy.
    Map<String, String> network = new HashMap<>(isPlain(url) ? Map.of() : environment);
    settings
        .variable(CA_FILE)
        .map(text -> SettingFormats.path(CA_FILE, text, environment))
        .ifPresent(file -> network.put("SSL_CERT_FILE", file.toString()));
    return new RemoteSettings(url, token, network);
  }

  /** The files that may hold the token, and so must not be uploaded with a folder. */
  public static List<Path> tokenFiles(Map<String, String> environment) {
    Optional<Path> file = Settings.file(environment);
    Stream<Path> named =
        Stream.of(environment, file.map(SettingsFile::read).orElse(Map.of()))
            .flatMap(source -> SettingVariables.plain(source, TOKEN_FILE).stream())
            .map(text -> SettingFormats.path(TOKEN_FILE, text, environment));
    return Stream.concat(file.stream(), named).toList();
  }

  @Override
  public String toString() {
    return url.toString();
  }

  private static URI address(String text) {
    URI url;
    try {
      url = new URI(text.replaceFirst("/+$", "").replaceFirst("(?<!/)/v1$", ""));
    } catch (URISyntaxException quotesTheValue) {
      throw notAnAddress();
    }
    if (url.getHost() == null
        || url.getPort() > 65_535
        || !String.valueOf(url.getScheme()).matches("https?")) {
      throw notAnAddress();
    }
    if (url.getUserInfo() != null || url.getQuery() != null || url.getFragment() != null) {
      throw new SettingsException(
          "SUTLER_URL may hold no user, password, query or fragment. The token goes in SUTLER_TOKEN.");
    }
    if (isPlain(url) && !LOOPBACK.matcher(url.getHost()).matches()) {
      throw new SettingsException(
          "SUTLER_URL starts with http://, which would send the token in clear to %s. Use https://. Plain HTTP is only for loopback: localhost, 127.0.0.1 or [::1]."
              .formatted(url.getHost()));
    }
    return url;
  }

  private static boolean isPlain(URI url) {
    return url.getScheme().equals("http");
  }

  private static SettingsException notAnAddress() {
    return new SettingsException(
        "SUTLER_URL must be the address of a worker's API, such as https://sutler.example.com.");
  }
}
