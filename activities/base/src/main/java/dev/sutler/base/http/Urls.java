package dev.sutler.base.http;

import dev.sutler.base.failure.NonRetryableException;
import java.net.IDN;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Takes URLs apart, and makes them fit to be shown. */
public final class Urls {
  private static final Pattern USER = Pattern.compile("(?<=://)[^/\\s]*@");
  private static final Pattern PARAMETER =
      Pattern.compile("([?&](?!(?:ref|depth|archive|checksum)=)[\\w.%-]++=)[^&\\s\"']*+");

  private Urls() {}

  /**
   * The text without what could be a credential in its URLs: the user part, and most of a query.
   */
  public static String redact(String text) {
    return PARAMETER.matcher(USER.matcher(text).replaceAll("***@")).replaceAll("$1***");
  }

  /**
   * Reads a URL, which may be relative to another.
   *
   * @throws NonRetryableException if it is malformed
   */
  public static URI resolve(URI base, String reference) {
    return base.resolve(parse(reference));
  }

  /**
   * Like {@link URI#create}, but lenient about spaces, and fails with a {@link
   * NonRetryableException}.
   */
  public static URI parse(String text) {
    try {
      return new URI(text.replace(" ", "%20"));
    } catch (URISyntaxException e) {
      // The exception quotes the whole URL, so it is not kept as the cause.
      throw new NonRetryableException(
          "%s is not a valid URL: %s.".formatted(redact(text), e.getReason()));
    }
  }

  /** The host in the form that settings are kept under: lower-case ASCII, and no default port. */
  public static String hostKey(String host) {
    try {
      return IDN.toASCII(host).toLowerCase(Locale.ROOT).replaceFirst(":443$", "");
    } catch (IllegalArgumentException e) {
      throw new NonRetryableException("\"%s\" is not a host's name.".formatted(host), e);
    }
  }

  static boolean sameOrigin(URI one, URI other) {
    return one.getScheme().equalsIgnoreCase(other.getScheme())
        && one.getHost().equalsIgnoreCase(other.getHost())
        && one.getPort() == other.getPort();
  }
}
