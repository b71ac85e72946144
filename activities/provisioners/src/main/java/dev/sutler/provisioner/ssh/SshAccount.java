package dev.sutler.provisioner.ssh;

import dev.sutler.base.step.SshConnection;
import dev.sutler.base.step.SshConnection.Hop;
import dev.sutler.base.step.SshConnection.Proxy;
import dev.sutler.provisioner.ssh.agent.SshAgent;
import dev.sutler.provisioner.transport.UnreachableException;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where to log in, as whom and by which way: what two steps must have in common to share a
 * connection.
 *
 * @param hop without its host key, which is checked for each step by itself
 * @param forwarded whether the host may use the agent
 * @param isBastion whether the connection is only a way to other hosts
 */
record SshAccount(
    Hop hop,
    @Nullable SshAgent agent,
    boolean forwarded,
    boolean isBastion,
    @Nullable SshAccount bastion,
    @Nullable Proxy proxy) {

  /** Neither a name nor an address has these, and they could end a line of a proxy's protocol. */
  private static final Pattern NOT_IN_HOST = Pattern.compile("[\\s\\p{Cc}/@]");

  private static final int LONGEST_HOST = 255;

  /** The account on the connection's target. */
  static SshAccount of(SshConnection connection, @Nullable SshAgent agent)
      throws UnreachableException {
    Proxy proxy = connection.proxy();
    if (proxy != null) {
      checkHost("proxy_host", proxy.host());
    }
    Hop target = checked("host", connection.target());
    boolean forwarded =
        connection.agent() != null
            && connection.agent().forwarded()
            && agent != null
            && agent.socket() != null;
    if (connection.bastion() == null) {
      return new SshAccount(target, agent, forwarded, false, null, proxy);
    }
    Hop first = checked("bastion_host", connection.bastion());
    SshAccount bastion = new SshAccount(first, agent, false, true, null, proxy);
    return new SshAccount(target, agent, forwarded, false, bastion, null);
  }

  private static Hop checked(String argument, Hop hop) throws UnreachableException {
    checkHost(argument, hop.host());
    return new Hop(
        hop.host(),
        hop.port(),
        hop.user(),
        hop.password(),
        hop.privateKey(),
        hop.certificate(),
        null);
  }

  private static void checkHost(String argument, String host) throws UnreachableException {
    if (host.isEmpty()) {
      throw UnreachableException.never(
          "the connection's %s is empty; check that the machine has the address you refer to"
              .formatted(argument));
    }
    if (NOT_IN_HOST.matcher(host).find()
        || host.length() > LONGEST_HOST
        || host.matches("[^:]*:[^:]*")) {
      throw UnreachableException.never(
          "the connection's %s must be a name or an address alone, with no user, port or prefix length"
              .formatted(argument));
    }
  }

  boolean hasAddressOf(SshAccount other) {
    return hop.host().equals(other.hop.host())
        && hop.port() == other.hop.port()
        && Objects.equals(proxy, other.proxy)
        && ((bastion == null || other.bastion == null)
            ? bastion == null && other.bastion == null
            : bastion.hasAddressOf(other.bastion));
  }

  /** The name of one of this hop's arguments, such as {@code bastion_private_key}. */
  String argument(String name) {
    return isBastion ? "bastion_" + name : name;
  }

  @Override
  public String toString() {
    return hop.toString();
  }
}
