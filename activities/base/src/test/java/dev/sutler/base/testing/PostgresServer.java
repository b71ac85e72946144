package dev.sutler.base.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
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
public final class PostgresServer implements AutoCloseable {
  // PostgreSQL refuses to run as root, and every Unix has this user.
  private static final String UNPRIVILEGED = "nobody";
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private static String sharedUrl = System.getenv("SUTLER_TEST_POSTGRES_URL");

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
          folder
              .getFileSystem()
              .getUserPrincipalLookupService()
              .lookupPrincipalByName(UNPRIVILEGED));
    }
    control("init", "-o", "--no-sync --auth=trust -U postgres --encoding=UTF8 --locale=C.UTF-8");
    start();
  }

  /**
   * The JDBC URL of a server that tests share, each in a schema of its own: that in {@code
   * SUTLER_TEST_POSTGRES_URL}, or else one that lasts as long as this JVM. Where there is neither,
   * the test is skipped.
   */
  public static synchronized String sharedUrl() {
    if (sharedUrl == null) {
      try {
        PostgresServer server =
            ifInstalled()
                .orElseGet(() -> abort("install PostgreSQL, or set SUTLER_TEST_POSTGRES_URL"));
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        sharedUrl = server.url();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return sharedUrl;
  }

  /** Empty unless PostgreSQL's server is installed where Debian has it, or on PATH. */
  public static Optional<PostgresServer> ifInstalled() throws IOException {
    Optional<Path> control =
        Stream.concat(
                Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
                    .flatMap(Stream::of)
                    .map(version -> version.toPath().resolve("bin/postgres")),
                Installed.program("postgres").stream())
            .filter(Files::isExecutable)
            .map(server -> server.resolveSibling("pg_ctl"))
            .filter(Files::isExecutable)
            .findFirst();
    return control.isEmpty() ? Optional.empty() : Optional.of(new PostgresServer(control.get()));
  }

  public String url() {
    return "jdbc:postgresql://127.0.0.1:%d/postgres?user=postgres".formatted(port);
  }

  public void start() throws IOException {
    control(
        "start",
        "-l",
        "log",
        "-o",
        "-h 127.0.0.1 -p %d -k %s -c fsync=off".formatted(port, folder));
  }

  /** Ends every process at once, with no checkpoint, so that the next start is a recovery. */
  public void crash() throws IOException {
    control("stop", "-m", "immediate");
  }

  @Override
  public void close() {
    try {
      if (Files.exists(folder.resolve("data/postmaster.pid"))) {
        crash();
      }
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void control(String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(ROOT ? List.of("runuser", "-u", UNPRIVILEGED, "--") : List.of());
    command.addAll(List.of(control.toString(), "--silent", "-D", "data"));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(said).isZero();
  }
}
