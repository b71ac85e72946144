package dev.sutler.provisioner.transport;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Reaches an address from this worker, and words what stood in the way. */
public final class TcpConnector {
  public static final Duration CONNECT_LIMIT = Duration.ofSeconds(5);

  private static final String CHECK_NETWORK =
      "Check that the machine has booted, that the address and port are right, and that it can be"
          + " reached from this worker, with no firewall between them.";

  /** One try at one address. */
  public interface Connector<T> {
    T connect(InetSocketAddress address) throws IOException;
  }

  private TcpConnector() {}

  /** Connects, or reports what stood in the way at the name's first address. */
  public static <T> T reach(String host, int port, Connector<T> connector)
      throws UnreachableException {
    return reach(
        host,
        port,
        connector,
        failures -> UnreachableException.notYet(cause(failures.get(0)), CHECK_NETWORK));
  }

  /** Tries each address of the name, as a host may listen on only one of IPv4 and IPv6. */
  public static <T> T reach(
      String host,
      int port,
      Connector<T> connector,
      Function<List<IOException>, UnreachableException> explanation)
      throws UnreachableException {
    InetAddress[] addresses;
    try {
      addresses = InetAddress.getAllByName(host);
    } catch (UnknownHostException e) {
      throw UnreachableException.notYet(
          "the host's name does not resolve", "Check its spelling, and this worker's DNS.");
    }
    List<IOException> failures = new ArrayList<>();
    for (InetAddress address : addresses) {
      try {
        return connector.connect(new InetSocketAddress(address, port));
      } catch (IOException e) {
        failures.add(e);
      } catch (IllegalArgumentException e) {
        failures.add(new IOException("this worker cannot use such an address", e));
      }
    }
    throw explanation.apply(failures);
  }

  /** The usual words for why a connection was not made, be it here or on a bastion. */
  public static String cause(Throwable failure) {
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
