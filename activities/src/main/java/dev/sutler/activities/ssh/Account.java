package dev.sutler.activities.ssh;

import dev.sutler.activities.provision.transport.UnreachableException;
import dev.sutler.activities.step.SshConnection;
import org.jspecify.annotations.Nullable;

/** Where to log in and as whom: what two steps must have in common to share a connection. */
record Account(
    String host, int port, String user, @Nullable String password, @Nullable String privateKey) {

  static Account of(SshConnection.Hop connection) throws UnreachableException {
    String host = connection.host().strip().replaceFirst("^\\[(.*)]$", "$1");
    if (host.isEmpty()) {
      throw UnreachableException.never(
          "the connection's host is empty; check that the machine has the address you refer to");
    }
    if (connection.port() < 1 || connection.port() > 65_535) {
      throw UnreachableException.never(
          "the connection's port, " + connection.port() + ", is not between 1 and 65535");
    }
    if (connection.user().isBlank()) {
      throw UnreachableException.never("the connection's user is empty");
    }
    return new Account(
        host,
        connection.port(),
        connection.user(),
        given(connection.password()),
        given(connection.privateKey()));
  }

  private static @Nullable String given(@Nullable String credential) {
    return credential == null || credential.isEmpty() ? null : credential;
  }

  @Override
  public String toString() {
    return user + " on " + host + " port " + port;
  }
}
