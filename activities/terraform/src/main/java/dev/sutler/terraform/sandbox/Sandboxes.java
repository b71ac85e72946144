package dev.sutler.terraform.sandbox;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The sandboxes of one worker. Each is a process of its own, which outlives the worker and ends by
 * itself if its folder is deleted. Safe for many threads.
 */
public final class Sandboxes {
  private static final Duration START_LIMIT = Duration.ofMinutes(2);
  private static final Duration STOP_LIMIT = Duration.ofSeconds(20);
  private static final Duration PAUSE = Duration.ofMillis(20);
  private static final Set<String> INHERITED = Set.of("PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ");

  /** In a session of its own, the server is spared the signals meant for the worker. */
  private static final String DETACH =
      "command -v setsid >/dev/null && exec setsid \"$@\"; trap '' HUP INT; exec \"$@\"";

  /** Shared by all instances, because a process may test a file's lock only once at a time. */
  private static final Map<Path, Object> MONITORS = new ConcurrentHashMap<>();

  private final Path root;

  /** Keeps each sandbox in a folder of its own below this one. */
  public Sandboxes(Path folder) {
    this.root = folder.toAbsolutePath().normalize();
  }

  /**
   * Makes the sandbox unless it exists, and returns once it listens. Each call issues a new private
   * key, which replaces the one before; the port, the host key and the home stay.
   *
   * @param id letters, digits, dashes and underscores
   */
  public Sandbox start(String id) throws IOException {
    SandboxFolder folder = folder(id);
    synchronized (monitor(folder)) {
      folder.create();
      if (!Files.exists(folder.publicHostKey())) {
        SandboxKeys host = SandboxKeys.generate();
        folder.write(folder.hostKey(), host.privateKey());
        folder.write(folder.publicHostKey(), host.publicKey());
      }
      SandboxKeys client = SandboxKeys.generate();
      folder.write(folder.authorizedKey(), client.publicKey());
      ensureRunning(folder);
      return new Sandbox(
          SandboxServer.HOST,
          Integer.parseInt(Files.readString(folder.port())),
          SandboxServer.USER,
          client.privateKey(),
          Files.readString(folder.publicHostKey()),
          folder.home());
    }
  }

  /**
   * Restarts the sandbox if it has died, with the port and the keys that it had. Cheap if it lives.
   *
   * @return false if there is no such sandbox
   */
  public boolean revive(String id) throws IOException {
    SandboxFolder folder = folder(id);
    synchronized (monitor(folder)) {
      if (!Files.exists(folder.port()) || !Files.isDirectory(folder.home())) {
        return false;
      }
      ensureRunning(folder);
      return true;
    }
  }

  /** Ends the sandbox's processes and removes its home. Does nothing if there is none. */
  public void stop(String id) throws IOException {
    SandboxFolder folder = folder(id);
    synchronized (monitor(folder)) {
      if (!Files.isDirectory(folder.path())) {
        return;
      }
      long began = System.nanoTime();
      SandboxProcesses.end(folder, serverAndDescendants(folder));
      while (serving(folder)) {
        pause(began, STOP_LIMIT, "end");
        SandboxProcesses.end(folder, serverAndDescendants(folder));
      }
      folder.delete();
    }
  }

  private SandboxFolder folder(String id) {
    if (!id.matches("[\\w-]+")) {
      throw new IllegalArgumentException("Not a sandbox's id: " + id);
    }
    return new SandboxFolder(root.resolve(id));
  }

  private static Object monitor(SandboxFolder folder) {
    return MONITORS.computeIfAbsent(folder.path(), path -> new Object());
  }

  /** The recorded process id is trusted only while the lock shows that the server lives. */
  private static List<ProcessHandle> serverAndDescendants(SandboxFolder folder) throws IOException {
    List<ProcessHandle> found = new ArrayList<>();
    if (serving(folder) && Files.exists(folder.ready())) {
      ProcessHandle.of(Long.parseLong(Files.readString(folder.ready())))
          .ifPresent(
              server -> {
                found.add(server);
                server.descendants().forEach(found::add);
              });
    }
    return found;
  }

  private static boolean serving(SandboxFolder folder) throws IOException {
    try (FileChannel lock =
        FileChannel.open(folder.lock(), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      return lock.tryLock() == null;
    }
  }

  private static void ensureRunning(SandboxFolder folder) throws IOException {
    Process launched = null;
    if (!serving(folder)) {
      Files.deleteIfExists(folder.ready());
      launched = launch(folder);
    }
    long began = System.nanoTime();
    while (!Files.exists(folder.ready())) {
      if ((launched == null || !launched.isAlive()) && !serving(folder)) {
        throw new IOException(
            "The sandbox did not start. " + Files.readString(folder.log()).strip());
      }
      pause(began, START_LIMIT, "start");
    }
  }

  private static Process launch(SandboxFolder folder) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
                "/bin/sh",
                "-c",
                DETACH,
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-Dorg.apache.sshd.security.provider.BC.enabled=false",
                "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider",
                "-Dslf4j.internal.verbosity=ERROR",
                SandboxServer.class.getName(),
                folder.path().toString())
            .directory(folder.path().toFile())
            .redirectInput(new File("/dev/null"))
            .redirectOutput(folder.log().toFile())
            .redirectErrorStream(true);
    Map<String, String> environment = builder.environment();
    environment.keySet().retainAll(INHERITED);
    environment.put("USER", System.getProperty("user.name"));
    environment.put("CLASSPATH", classPath());
    environment.put(SandboxProcesses.VARIABLE, SandboxProcesses.tag(folder));
    return builder.start();
  }

  private static String classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(entry -> new File(entry).getAbsolutePath())
        .collect(joining(File.pathSeparator));
  }

  private static void pause(long began, Duration limit, String awaited) throws IOException {
    if (System.nanoTime() - began > limit.toNanos()) {
      throw new IOException(
          "The sandbox did not %s within %d seconds.".formatted(awaited, limit.toSeconds()));
    }
    try {
      Thread.sleep(PAUSE.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for the sandbox to " + awaited);
    }
  }
}
