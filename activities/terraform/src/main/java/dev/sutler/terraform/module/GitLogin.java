package dev.sutler.terraform.module;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sutler.base.http.Urls;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Gives git the login of an HTTP URL through a credential helper and the environment. In the URL it
 * would be among the arguments of several processes, and stay in the clone's configuration.
 *
 * @param url without its login
 * @param options go before git's subcommand
 */
record GitLogin(String url, List<String> options, Map<String, String> environment) {
  private static final Pattern WITH_LOGIN =
      Pattern.compile("(https?://)(?:([^/:]*):([^/]*)|([^/:]+))@([^/@]+)(/.*)?");

  /** A longer name is never shown to the user's own helpers, which might print it. */
  private static final int SHORTEST_SURE_TOKEN = 20;

  private static final String HELPER =
      "!f() { printf 'username=%s\\npassword=%s\\n' \"$SUTLER_GIT_USER\" \"$SUTLER_GIT_PASSWORD\"; }; f";

  /** The logins to try in turn. A name alone is a token, or a user whose password git can find. */
  static List<GitLogin> of(String url) {
    Matcher parts = WITH_LOGIN.matcher(url);
    if (!parts.matches()) {
      return List.of(new GitLogin(url, List.of(), Map.of()));
    }
    String origin = parts.group(1) + parts.group(5);
    String helper = "credential." + origin + ".helper=";
    String bare = origin + requireNonNullElse(parts.group(6), "");
    String user = decoded(parts.group(2) == null ? parts.group(4) : parts.group(2));
    String password = decoded(requireNonNullElse(parts.group(3), ""));
    GitLogin given =
        new GitLogin(
            bare,
            // The empty helper turns the user's off, which would answer first or keep the password.
            List.of("-c", helper, "-c", helper + HELPER),
            Map.of("SUTLER_GIT_USER", user, "SUTLER_GIT_PASSWORD", password));
    if (parts.group(2) != null || user.length() >= SHORTEST_SURE_TOKEN) {
      return List.of(given);
    }
    // This is the variable in which git itself hands on its -c options.
    String setting = "credential." + origin + ".username=" + user;
    String quoted = "'" + setting.replace("'", "'\\''") + "'";
    return List.of(given, new GitLogin(bare, List.of(), Map.of("GIT_CONFIG_PARAMETERS", quoted)));
  }

  /** As git does, takes a percent sign that begins no escape for itself. */
  private static String decoded(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})|%(?=00)", "%25").replace("+", "%2B"), UTF_8);
  }

  @Override
  public String toString() {
    return Urls.redact(url);
  }
}
