package dev.sutler.activities.winrm;

import dev.sutler.activities.step.Connection;
import dev.sutler.activities.step.WinRmConnection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The part of a connection that decides whether two callers can share a login. */
record Account(
    String host,
    int port,
    String user,
    String password,
    boolean https,
    boolean insecure,
    boolean ntlm,
    @Nullable String cacert) {
  private static final int LONGEST_QUOTE = 400;

  static Account of(WinRmConnection connection) {
    return new Account(
        connection.host(),
        connection.port(),
        connection.user(),
        Objects.requireNonNullElse(connection.password(), ""),
        connection.https(),
        connection.insecure(),
        connection.useNtlm(),
        connection.cacert());
  }

  /**
   * The host and port. The zone of an IPv6 address means nothing to the host, so it is left out.
   */
  String authority() {
    return Connection.authority(host.replaceFirst("%.*", ""), port);
  }

  String url() {
    return (https ? "https://" : "http://") + authority() + "/wsman";
  }

  /** The host's words as one short line, without the password or what could drive a terminal. */
  String quote(String words) {
    String hidden = password.isEmpty() ? words : words.replace(password, "(password)");
    String line = hidden.replaceAll("[\\p{Cc}\\p{Cf}\\s]+", " ").strip().replaceFirst("\\.$", "");
    return line.length() > LONGEST_QUOTE ? line.substring(0, LONGEST_QUOTE) + "..." : line;
  }

  @Override
  public String toString() {
    return user + "@" + authority();
  }
}
