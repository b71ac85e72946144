package dev.sutler.base.step;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A way to a Windows host over WS-Management.
 *
 * @param insecure whether the host's certificate goes unchecked
 * @param cacert the authorities to trust instead of the worker's, in PEM
 */
public record WinRmConnection(
    String host,
    int port,
    String user,
    @Nullable String password,
    boolean https,
    boolean insecure,
    boolean useNtlm,
    @Nullable String cacert,
    Duration timeout,
    @Nullable String scriptPath)
    implements HostConnection {

  @Override
  public boolean windows() {
    return true;
  }

  @Override
  public String toString() {
    return user + "@" + HostConnection.authority(host, port);
  }
}
