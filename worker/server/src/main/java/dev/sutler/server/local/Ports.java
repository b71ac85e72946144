package dev.sutler.server.local;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Where the local stack listens, always on loopback.
 *
 * @param api {@link #NONE} in a stack that 0.1.0 left, until it is next started
 */
record Ports(int temporal, int ui, int kafka, int kafkaController, int api) {
  static final String HOST = "127.0.0.1";
  static final Ports USUAL = new Ports(7233, 8233, 9092, 9093, 8700);
  static final int NONE = 0;

  // Below the range that kernels give to outgoing connections, one of which could otherwise
  // take a port while its service restarts.
  private static final int FIRST_SPARE = 20_000;
  private static final int LAST_SPARE = 32_000;
  private static final int TRIES = 1_000;

  @SuppressWarnings("AddressSelection") // A literal has only one address.
  static InetSocketAddress loopback(int port) {
    return new InetSocketAddress(HOST, port);
  }

  /** Five ports that are free now. */
  static Ports free() {
    List<Integer> ports = new ArrayList<>();
    for (int i = 0; i < TRIES && ports.size() < 5; i++) {
      int port = ThreadLocalRandom.current().nextInt(FIRST_SPARE, LAST_SPARE);
      if (!ports.contains(port) && isFree(port)) {
        ports.add(port);
      }
    }
    if (ports.size() < 5) {
      throw new LocalStackException(
          "No port from %d to %d can be opened on %s. Check that the loopback interface is up."
              .formatted(FIRST_SPARE, LAST_SPARE, HOST));
    }
    return new Ports(ports.get(0), ports.get(1), ports.get(2), ports.get(3), ports.get(4));
  }

  /** The service's ports on which something listens. */
  List<Integer> busy(LocalService service) {
    List<Integer> ports =
        switch (service) {
          case TEMPORAL -> List.of(temporal, ui);
          case KAFKA -> List.of(kafka, kafkaController);
          case WORKER -> List.of(api);
        };
    return ports.stream().filter(port -> !isFree(port)).toList();
  }

  /** These ports, with free ones in place of those given. */
  Ports without(List<Integer> taken) {
    Ports spare = free();
    return new Ports(
        taken.contains(temporal) ? spare.temporal : temporal,
        taken.contains(ui) ? spare.ui : ui,
        taken.contains(kafka) ? spare.kafka : kafka,
        taken.contains(kafkaController) ? spare.kafkaController : kafkaController,
        taken.contains(api) ? spare.api : api);
  }

  /** These ports, with one for the API if they have none. */
  Ports withApi() {
    return api != NONE
        ? this
        : new Ports(
            temporal, ui, kafka, kafkaController, isFree(USUAL.api) ? USUAL.api : free().api);
  }

  Optional<String> apiAddress() {
    return api == NONE ? Optional.empty() : Optional.of(HOST + ":" + api);
  }

  String temporalAddress() {
    return HOST + ":" + temporal;
  }

  String uiUrl() {
    return "http://" + HOST + ":" + ui;
  }

  String kafkaAddress() {
    return HOST + ":" + kafka;
  }

  private static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket()) {
      // As the servers do: connections that linger after a kill do not hold the port.
      socket.setReuseAddress(true);
      socket.bind(loopback(port));
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
