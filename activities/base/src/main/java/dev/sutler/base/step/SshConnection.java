package dev.sutler.base.step;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A way to a host over SSH: through the proxy, then through the bastion, where there are such.
 *
 * @param agent null if the agent is not to be used
 */
public record SshConnection(
    Hop target,
    @Nullable Hop bastion,
    @Nullable Proxy proxy,
    @Nullable Agent agent,
    boolean windows,
    Duration timeout,
    @Nullable String scriptPath)
    implements HostConnection {

  /**
   * One SSH server, and how to log in there.
   *
   * @param hostKey the key that it must show or that must have signed its certificate; {@code
   *     "any"} for no check; null to trust the first key seen and pin it
   */
  public record Hop(
      String host,
      int port,
      String user,
      @Nullable String password,
      @Nullable String privateKey,
      @Nullable String certificate,
      @Nullable String hostKey) {

    @Override
    public String toString() {
      return user + "@" + HostConnection.authority(host, port);
    }
  }

  /** A proxy that opens the connection to the first hop. */
  public record Proxy(
      Scheme scheme, String host, int port, @Nullable String user, @Nullable String password) {

    /** What the proxy speaks: HTTP's CONNECT, or SOCKS 5. */
    public enum Scheme {
      HTTP,
      SOCKS5
    }

    @Override
    public String toString() {
      return HostConnection.authority(host, port);
    }
  }

  /**
   * The use of the agent that the run's {@code SSH_AUTH_SOCK} names.
   *
   * @param required whether the configuration asks for it, so that its absence is a mistake
   * @param identity the comment or the file of the key to offer first
   */
  public record Agent(boolean required, @Nullable String identity, boolean forwarded) {}

  @Override
  public String host() {
    return target.host();
  }

  @Override
  public int port() {
    return target.port();
  }

  @Override
  public String user() {
    return target.user();
  }

  @Override
  public String toString() {
    return target + (bastion == null ? "" : " via " + bastion);
  }
}
