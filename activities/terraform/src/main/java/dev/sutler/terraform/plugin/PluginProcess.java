package dev.sutler.terraform.plugin;

import dev.sutler.base.file.Folders;
import dev.sutler.base.file.Umask;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A plugin's process, from its start and handshake to its end. */
final class PluginProcess {
  private static final Logger LOG = LoggerFactory.getLogger(PluginProcess.class);

  /** No secret: it tells a plugin that it was not started by hand. */
  private static final String COOKIE =
      "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";

  /** Variables that would make the plugin offer another kind of channel, or share it. */
  private static final List<String> WITHHELD =
      List.of("PLUGIN_CLIENT_CERT", "PLUGIN_MULTIPLEX_GRPC", "PLUGIN_UNIX_SOCKET_GROUP");

  private static final Pattern HANDSHAKE =
      Pattern.compile("1\\|([56])\\|unix\\|([^|\\x00]+)\\|grpc(\\|.*)?");
  private static final Duration HANDSHAKE_LIMIT = Duration.ofMinutes(2);
  private static final Duration EXIT_LIMIT = Duration.ofSeconds(3);

  /** A socket's path has about 100 bytes, of which the folder's name and its own take up to 55. */
  private static final int LONGEST_TEMPORARY_FOLDER = 45;

  /** Where a plugin listens, and the protocol that it has chosen. */
  record Handshake(int protocol, Path socket) {}

  private final Process process;
  private final Path socketFolder;
  private final PluginPidFiles.PidFile pidFile;
  private final CrashOutput crashOutput = new CrashOutput();
  private final CompletableFuture<String> firstLine = new CompletableFuture<>();
  private final Thread errorReader;

  private PluginProcess(Process process, Path socketFolder, PluginPidFiles.PidFile pidFile) {
    this.process = process;
    this.socketFolder = socketFolder;
    this.pidFile = pidFile;
    this.errorReader = background("stderr", () -> crashOutput.drain(process.getErrorStream()));
    background("stdout", this::readOutput);
  }

  static PluginProcess start(
      Path executable, Path workingFolder, Map<String, String> environment, PluginPidFiles pidFiles)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command(executable, environment)).directory(workingFolder.toFile());
    Map<String, String> variables = builder.environment();
    variables.clear();
    try {
      variables.putAll(environment);
    } catch (IllegalArgumentException e) {
      // The cause quotes the value, which may be a secret.
      throw new IOException("an environment variable has a NUL character, or \"=\" in its name");
    }
    WITHHELD.forEach(variables::remove);
    variables.remove(Umask.VARIABLE);
    variables.put("TF_PLUGIN_MAGIC_COOKIE", COOKIE);
    variables.put("PLUGIN_PROTOCOL_VERSIONS", "5,6");
    // The SDKs otherwise trace every attribute of every call, which nobody would read.
    variables.putIfAbsent("TF_LOG_SDK", "error");
    Path socketFolder = privateFolder();
    variables.put("PLUGIN_UNIX_SOCKET_DIR", socketFolder.toString());
    Process process = null;
    try {
      process = builder.start();
      process.getOutputStream().close();
      return new PluginProcess(
          process, socketFolder, pidFiles.write(process.toHandle(), socketFolder));
    } catch (IOException e) {
      if (process != null) {
        process.destroyForcibly();
      }
      Folders.delete(socketFolder);
      throw e;
    }
  }

  /**
   * Only a shell can set the caller's umask. Bash, which the launcher needs too, passes on
   * variables of any name, and with {@code -p} runs nothing that they hold.
   */
  private static List<String> command(Path executable, Map<String, String> environment) {
    String program = executable.toAbsolutePath().toString();
    return Umask.foreignIn(environment)
        .map(umask -> List.of("bash", "--norc", "-pc", umask.command() + "; exec \"$0\"", program))
        .orElse(List.of(program));
  }

  /** Waits for the line in which the plugin says where it listens. */
  Handshake handshake() throws IOException {
    String line = awaitFirstLine();
    if (line.isEmpty()) {
      throw new IOException("it " + describeExit());
    }
    Matcher handshake = HANDSHAKE.matcher(line);
    if (!handshake.matches()) {
      crashOutput.add(line);
      throw new IOException(
          "it does not offer plugin protocol 5 or 6 on a Unix socket. Use a release of the provider for Terraform 0.12 or later."
              + crashOutput.quote());
    }
    Path socket = Path.of(handshake.group(2));
    if (!socket.startsWith(socketFolder)) {
      // Plugins built before 2023 choose the place themselves.
      Files.setPosixFilePermissions(socket, PosixFilePermissions.fromString("rw-------"));
    }
    return new Handshake(Integer.parseInt(handshake.group(1)), socket);
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** What became of a process that has stopped answering, as the rest of a sentence about it. */
  String describeExit() {
    String what =
        awaitExit()
            ? "ended with status " + process.exitValue() + "."
            : "broke off its connection.";
    return what + crashOutput.quote();
  }

  /** Gives the process a moment to end by itself if {@code asked} to, and then kills it. */
  void end(boolean asked) {
    if (!asked || !awaitExit()) {
      PluginPidFiles.kill(process.toHandle());
      awaitExit();
    }
    try {
      pidFile.remove();
      Folders.delete(socketFolder);
    } catch (IOException e) {
      LOG.warn("The files of plugin process {} were left: {}", process.pid(), e.toString());
    }
  }

  private boolean awaitExit() {
    try {
      if (process.waitFor(EXIT_LIMIT.toMillis(), TimeUnit.MILLISECONDS)) {
        errorReader.join(EXIT_LIMIT.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return !process.isAlive();
  }

  private String awaitFirstLine() throws IOException {
    try {
      return firstLine.get(HANDSHAKE_LIMIT.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("the wait for it was interrupted", e);
    } catch (ExecutionException | TimeoutException e) {
      throw new IOException(
          "it was not ready within %d seconds.%s"
              .formatted(HANDSHAKE_LIMIT.toSeconds(), crashOutput.quote()),
          e);
    }
  }

  private void readOutput() {
    try (BufferedReader out = process.inputReader(StandardCharsets.UTF_8)) {
      firstLine.complete(Objects.requireNonNullElse(out.readLine(), "").strip());
      out.transferTo(Writer.nullWriter());
    } catch (IOException e) {
      firstLine.complete("");
    }
  }

  private Thread background(String stream, Runnable work) {
    Thread thread = new Thread(work, "plugin-" + process.pid() + "-" + stream);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** A new folder that only this user can enter. */
  private static Path privateFolder() throws IOException {
    String usual = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath().toString();
    boolean fits = usual.getBytes(StandardCharsets.UTF_8).length <= LONGEST_TEMPORARY_FOLDER;
    return Files.createTempDirectory(
        Path.of(fits ? usual : "/tmp"),
        PluginPidFiles.SOCKET_FOLDER_PREFIX,
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }
}
