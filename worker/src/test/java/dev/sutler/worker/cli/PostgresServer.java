package dev.sutler.worker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A PostgreSQL server of a test's own, on loopback, which the test may crash. */
final class PostgresServer implements AutoCloseable {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private final Path control;
  private final Path folder = Files.createTempDirectory("postgres");
  private final int port;

  private PostgresServer(Path control) throws IOException {
    this.control = control;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      this.port = free.getLocalPort();
    }
    if (ROOT) {
      Files.setOwner(
          folder,
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
    }
    control("init", "-o", "--no-sync --auth=trust -U postgres --encoding=UTF8 --locale=C.UTF-8");
    start();
  }

  /** Empty unless PostgreSQL is installed where Debian has it. */
  static Optional<PostgresServer> ifInstalled() throws IOException {
    Optional<Path> control =
        Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
            .flatMap(Stream::of)
            .map(version -> version.toPath().resolve("bin/pg_ctl"))
            .filter(Files::isExecutable)
            .findFirst();
    return control.isEmpty() ? Optional.empty() : Optional.of(new PostgresServer(control.get()));
  }

  String url() {
    return "jdbc:postgresql://127.0.0.1:%d/postgres?user=postgres".formatted(port);
  }

  void start() throws IOException {
    control(
        "start",
        "-l",
        "log",
        "-o",
        "-h 127.0.0.1 -p %d -k %s -c fsync=off".formatted(port, folder));
  }

  /** Ends every process at once, with no checkpoint, so that the next start is a recovery. */
  void crash() throws IOException {
    control("stop", "-m", "immediate");
  }

  @Override
  public void close() throws IOException {
    if (Files.exists(folder.resolve("data/postmaster.pid"))) {
      crash();
    }
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  private void control(String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
    command.addAll(List.of(control.toString(), "--silent", "-D", "data"));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(said).isZero();
  }
}
