package dev.sutler.activities.module;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sutler.activities.registry.Urls;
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
  /** A short name without a password is a user's, for whom git's own helpers have the password. */
  private static final Pattern WITH_LOGIN =
      Pattern.compile("(https?://)(?:([^/:]*):([^/]*)|([^/:]{20,}))@([^/@]+)(/.*)?");

  private static final String HELPER =
      "!f() { printf 'username=%s\\npassword=%s\\n' \"$SUTLER_GIT_USER\" \"$SUTLER_GIT_PASSWORD\"; }; f";

  static GitLogin of(String url) {
    Matcher parts = WITH_LOGIN.matcher(url);
    if (!parts.matches()) {
      return new GitLogin(url, List.of(), Map.of());
    }
    String origin = parts.group(1) + parts.group(5);
    String helper = "credential." + origin + ".helper=";
    return new GitLogin(
        origin + requireNonNullElse(parts.group(6), ""),
        // The empty helper turns the user's off, which would answer first or keep the password.
        List.of("-c", helper, "-c", helper + HELPER),
        Map.of(
            "SUTLER_GIT_USER",
            decoded(parts.group(2) == null ? parts.group(4) : parts.group(2)),
            "SUTLER_GIT_PASSWORD",
            decoded(requireNonNullElse(parts.group(3), ""))));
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
