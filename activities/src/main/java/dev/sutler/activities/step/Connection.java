package dev.sutler.activities.step;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a host over SSH.
 *
 * @param hostKey the key that the host must show, in {@code authorized_keys} form; {@code "any"}
 *     for no check; null to trust the first key seen and pin it
 * @param timeout how long the host is waited for
 * @param scriptPath where scripts are put, with {@code %RAND%} standing for a number
 */
public record Connection(
    String host,
    int port,
    String user,
    @Nullable String password,
    @Nullable String privateKey,
    @Nullable String hostKey,
    Duration timeout,
    @Nullable String scriptPath) {

  @Override
  public String toString() {
    return user + "@" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
