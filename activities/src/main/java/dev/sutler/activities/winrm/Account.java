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

  /** For words of a host that has been sent the password, and might repeat it. */
  String withoutPassword(String words) {
    return password.isEmpty() ? words : words.replace(password, "(password)");
  }

  @Override
  public String toString() {
    return user + "@" + authority();
  }
}
