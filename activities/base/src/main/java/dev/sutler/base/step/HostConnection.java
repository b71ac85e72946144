package dev.sutler.base.step;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How to reach a host. Its text is {@code user@host:port}, and never holds a credential. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = SshConnection.class, name = "ssh"),
  @JsonSubTypes.Type(value = WinRmConnection.class, name = "winrm")
})
public sealed interface HostConnection permits SshConnection, WinRmConnection {

  /** A name or an address, without brackets. */
  String host();

  int port();

  String user();

  /** How long the host is waited for. */
  Duration timeout();

  /** Where scripts are put, with {@code %RAND%} standing for a number. */
  @Nullable String scriptPath();

  /** Whether the host runs Windows, and so has no POSIX shell. */
  boolean windows();

  /** Such as {@code 10.0.0.1:22} or {@code [::1]:22}. */
  static String authority(String host, int port) {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
