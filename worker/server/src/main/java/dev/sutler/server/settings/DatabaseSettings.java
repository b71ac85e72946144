package dev.sutler.server.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A PostgreSQL database.
 *
 * @param jdbcUrl holds neither the user nor the password
 * @param password empty if none was given
 */
public record DatabaseSettings(String jdbcUrl, String user, String password) {
  private static final String HOST = "(?:[\\w.-]+|\\[[0-9A-Fa-f:.]+\\])(?::[0-9]{1,5})?";
  private static final Pattern URL =
      Pattern.compile(
          "(?:postgres|postgresql|jdbc:postgresql)://(?:(?<user>[^:@/]*)(?::(?<password>[^@/]*))?@)?"
              + "(?<place>%s(?:,%1$s)*/[^/?@\\s]+)(?:\\?(?<query>\\S*))?".formatted(HOST));

  /**
   * Reads a {@code postgres://} or {@code jdbc:postgresql://} address.
   *
   * @throws SettingsException naming the setting, and repeating nothing of its value
   */
  public static DatabaseSettings parse(String setting, String text) {
    Matcher url = URL.matcher(text);
    if (!url.matches()) {
      throw malformed(setting);
    }
    // A plus sign is a space in a query alone.
    String user = decode(setting, part(url, "user").replace("+", "%2B"));
    String password = decode(setting, part(url, "password").replace("+", "%2B"));
    List<String> options = new ArrayList<>();
    for (String option : part(url, "query").split("&", -1)) {
      String value = option.substring(option.indexOf('=') + 1);
      if (option.startsWith("user=")) {
        user = decode(setting, value);
      } else if (option.startsWith("password=")) {
        password = decode(setting, value);
      } else if (!option.isEmpty()) {
        options.add(option);
      }
    }
    if (user.isEmpty()) {
      throw malformed(setting);
    }
    String query = options.isEmpty() ? "" : "?" + String.join("&", options);
    return new DatabaseSettings("jdbc:postgresql://" + url.group("place") + query, user, password);
  }

  /** The hosts and the database, without the options, of which some are secret. */
  @Override
  public String toString() {
    return jdbcUrl.replaceFirst("\\?.*", "");
  }

  private static String part(Matcher url, String name) {
    String text = url.group(name);
    return text == null ? "" : text;
  }

  private static String decode(String setting, String text) {
    if (!text.replaceAll("%\\p{XDigit}{2}", "").contains("%")) {
      return URLDecoder.decode(text, UTF_8);
    }
    throw malformed(setting);
  }

  private static SettingsException malformed(String setting) {
    return new SettingsException(
        setting
            + " must have the form postgres://USER:PASSWORD@HOST:PORT/DATABASE or jdbc:postgresql://HOST:PORT/DATABASE?user=USER&password=PASSWORD. In a password, write @ as %40, / as %2F and % as %25.");
  }
}
