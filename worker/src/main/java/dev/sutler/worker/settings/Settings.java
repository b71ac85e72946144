package dev.sutler.worker.settings;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The settings of one Sutler process. The local stack starts its worker with every server set.
 *
 * @param home {@code SUTLER_HOME}; by default {@code ~/.sutler}
 * @param temporalAddress {@code TEMPORAL_ADDRESS}, as {@code host:port}; when absent, commands use
 *     the local stack
 * @param temporalNamespace {@code TEMPORAL_NAMESPACE}; by default {@code default}
 * @param uiUrl {@code SUTLER_UI_URL}, the Temporal UI's address, without a final slash
 * @param kafkaBootstrapServers {@code SUTLER_KAFKA_BOOTSTRAP_SERVERS}, as {@code host:port,...}
 */
public record Settings(
    Home home,
    Optional<String> temporalAddress,
    String temporalNamespace,
    Optional<String> uiUrl,
    Optional<String> kafkaBootstrapServers) {
  public static final String HOME = "SUTLER_HOME";
  public static final String TEMPORAL_ADDRESS = "TEMPORAL_ADDRESS";
  public static final String TEMPORAL_NAMESPACE = "TEMPORAL_NAMESPACE";
  public static final String UI_URL = "SUTLER_UI_URL";
  public static final String KAFKA_BOOTSTRAP_SERVERS = "SUTLER_KAFKA_BOOTSTRAP_SERVERS";

  private static final Pattern HOST_AND_PORT =
      Pattern.compile("(?:[A-Za-z0-9._-]+|\\[[0-9A-Fa-f:.]+\\]):([0-9]{1,5})");
  private static final Pattern NAMESPACE = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]*");
  private static final int LAST_PORT = 65_535;

  /**
   * Reads the settings, touching no file. A variable that is empty counts as unset.
   *
   * @throws SettingsException naming the first variable whose value cannot be used
   */
  public static Settings read(Map<String, String> environment) {
    return new Settings(
        home(environment),
        value(environment, TEMPORAL_ADDRESS).map(text -> address(TEMPORAL_ADDRESS, text)),
        value(environment, TEMPORAL_NAMESPACE).map(Settings::namespace).orElse("default"),
        value(environment, UI_URL).map(Settings::webAddress),
        value(environment, KAFKA_BOOTSTRAP_SERVERS).map(Settings::brokers));
  }

  private static Optional<String> value(Map<String, String> environment, String name) {
    return Optional.ofNullable(environment.get(name))
        .map(String::strip)
        .filter(text -> !text.isEmpty());
  }

  /** Reads {@code SUTLER_HOME} alone. */
  public static Home home(Map<String, String> environment) {
    String userHome = value(environment, "HOME").orElseGet(() -> System.getProperty("user.home"));
    String text = value(environment, HOME).orElse("~/.sutler");
    try {
      Path root = text.startsWith("~/") ? Path.of(userHome, text.substring(2)) : Path.of(text);
      return new Home(root.toAbsolutePath().normalize());
    } catch (InvalidPathException e) {
      throw new SettingsException(HOME + " must be the path of a folder: " + e.getReason(), e);
    }
  }

  // No message repeats the value: an address that is wrong may well have a password in it.
  private static String address(String name, String text) {
    Matcher matcher = HOST_AND_PORT.matcher(text);
    int port = matcher.matches() ? Integer.parseInt(matcher.group(1)) : 0;
    if (port < 1 || port > LAST_PORT) {
      throw new SettingsException(
          name + " must have the form host:port, with no scheme and a port from 1 to 65535.");
    }
    return text;
  }

  private static String brokers(String text) {
    String[] brokers = text.split("\\s*,\\s*", -1);
    for (String broker : brokers) {
      address(KAFKA_BOOTSTRAP_SERVERS, broker);
    }
    return String.join(",", brokers);
  }

  private static String namespace(String text) {
    if (!NAMESPACE.matcher(text).matches()) {
      throw new SettingsException(
          TEMPORAL_NAMESPACE + " may hold only letters, digits, dots, dashes and underscores.");
    }
    return text;
  }

  private static String webAddress(String text) {
    String remedy = UI_URL + " must be an http or https address, such as http://localhost:8233.";
    try {
      URI uri = new URI(text);
      boolean web = "http".equals(uri.getScheme()) || "https".equals(uri.getScheme());
      if (!web || uri.getHost() == null) {
        throw new SettingsException(remedy);
      }
      if (uri.getUserInfo() != null || uri.getQuery() != null || uri.getFragment() != null) {
        throw new SettingsException(
            UI_URL + " is printed in events, so it may hold no password, query or fragment.");
      }
      return text.replaceFirst("/+$", "");
    } catch (URISyntaxException e) {
      throw new SettingsException(remedy, e);
    }
  }
}
