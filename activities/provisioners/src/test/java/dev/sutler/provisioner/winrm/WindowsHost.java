package dev.sutler.provisioner.winrm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.step.WinRmConnection;
import dev.sutler.base.testing.Installed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The lab's stand-in for a Windows host, on loopback, for the tests of one class: keep it in a
 * static field under {@link RegisterExtension}. They are skipped unless {@code
 * acceptance/lab/install} has run.
 */
public final class WindowsHost implements BeforeAllCallback, AfterAllCallback {
  public static final String USER = "Administrator";
  public static final String PASSWORD = "lab-password";

  private final List<String> options;
  private @Nullable Path disk;
  private @Nullable Process server;
  private int port;

  /** Takes options of {@code acceptance/lab/windows/serve}, such as {@code --https}. */
  public WindowsHost(String... options) {
    this.options = List.of(options);
  }

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    Installed.assumeWindowsHost();
    disk = Files.createTempDirectory("sutler-windows").toRealPath();
    start();
  }

  @Override
  public void afterAll(ExtensionContext context) throws IOException, InterruptedException {
    stop();
    if (disk != null) {
      try (Stream<Path> files = Files.walk(disk)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }

  /** Starts the service, after {@link #stop} with the same port and disk. */
  public void start() throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of("../../acceptance/lab/windows/serve").toAbsolutePath().toString());
    command.addAll(List.of("--disk", disk().toString(), "--port", String.valueOf(port)));
    command.addAll(options);
    Path log = disk().resolve("serve.log");
    server = new ProcessBuilder(command).redirectError(log.toFile()).start();
    String line = server.inputReader(UTF_8).readLine();
    if (line == null || !line.startsWith("listening ")) {
      throw new IOException("The Windows host did not start: " + Files.readString(log));
    }
    port = Integer.parseInt(line.substring("listening ".length()));
  }

  /** Stops the service, and with it the commands in its shells. */
  public void stop() throws InterruptedException {
    if (server != null) {
      server.destroy();
      if (!server.waitFor(30, TimeUnit.SECONDS)) {
        server.destroyForcibly().waitFor();
      }
      server = null;
    }
  }

  public int port() {
    return port;
  }

  /** The folder whose {@code C} is drive C:. */
  public Path disk() {
    return Objects.requireNonNull(disk, "The host has not been started");
  }

  /** The authority that signed the certificate of a host with {@code --https}, in PEM. */
  public String cacert() {
    return read("ca.pem");
  }

  /** How many shells have been created and not deleted. */
  public int shells() {
    return Integer.parseInt(read("shells").strip());
  }

  /** A connection that suits the host's options. */
  public WinRmConnection connection() {
    boolean https = options.contains("--https");
    return new WinRmConnection(
        "127.0.0.1",
        port,
        USER,
        PASSWORD,
        https,
        false,
        options.contains("ntlm"),
        https ? cacert() : null,
        Duration.ofSeconds(60),
        null);
  }

  private String read(String name) {
    try {
      return Files.readString(disk().resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
