package dev.sutler.provisioner.winrm.ntlm;

import dev.sutler.base.step.HostConnection;
import dev.sutler.base.step.WinRmConnection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The part of a connection that decides whether two callers can share a login. */
public record WinRmAccount(
    String host,
    int port,
    String user,
    String password,
    boolean https,
    boolean insecure,
    boolean ntlm,
    @Nullable String cacert) {

  public static WinRmAccount of(WinRmConnection connection) {
    return new WinRmAccount(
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
  public String authority() {
    return HostConnection.authority(host.replaceFirst("%.*", ""), port);
  }

  public String url() {
    return (https ? "https://" : "http://") + authority() + "/wsman";
  }

  /** For words of a host that has been sent the password, and might repeat it. */
  public String withoutPassword(String words) {
    return password.isEmpty() ? words : words.replace(password, "(password)");
  }

  @Override
  public String toString() {
    return user + "@" + authority();
  }
}
