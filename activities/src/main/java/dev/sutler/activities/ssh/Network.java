package dev.sutler.activities.ssh;

import dev.sutler.activities.provision.transport.UnreachableException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reaches an address from this worker, and words what stood in the way. */
final class Network {
  static final Duration CONNECT_LIMIT = Duration.ofSeconds(5);

  static final String CHECK_NETWORK =
      "Check that the machine has booted, that the address and port are right, and that it can be"
          + " reached from this worker, with no firewall between them.";

  /** One try at one address. */
  interface Connector<T> {
    T connect(InetSocketAddress address) throws IOException;
  }

  private Network() {}

  /** Tries each address of the name, as a host may listen on only one of IPv4 and IPv6. */
  static <T> T reach(String host, int port, Connector<T> connector) throws UnreachableException {
    InetAddress[] addresses;
    try {
      addresses = InetAddress.getAllByName(host);
    } catch (UnknownHostException e) {
      throw UnreachableException.notYet(
          "the host's name does not resolve", "Check its spelling, and this worker's DNS.");
    }
    List<String> causes = new ArrayList<>();
    for (InetAddress address : addresses) {
      try {
        return connector.connect(new InetSocketAddress(address, port));
      } catch (IOException e) {
        causes.add(cause(e));
      }
    }
    throw UnreachableException.notYet(causes.get(0), CHECK_NETWORK);
  }

  /** The usual words for why a connection was not made, be it here or on a bastion. */
  static String cause(Throwable failure) {
    if (failure.getCause() != null) {
      return cause(failure.getCause());
    }
    String message = String.valueOf(failure.getMessage()).replaceFirst("^[\\w.]+Exception: ", "");
    String lower = message.toLowerCase(Locale.ROOT);
    if (failure instanceof SocketTimeoutException || lower.contains("timed out")) {
      return "no answer from the host";
    }
    if (lower.contains("refused")) {
      return "connection refused";
    }
    if (lower.contains("no route") || lower.contains("unreachable")) {
      return "no route to the host";
    }
    if (lower.contains("not known") || lower.contains("name resolution")) {
      return "the host's name does not resolve";
    }
    return "cannot connect: " + message;
  }
}
