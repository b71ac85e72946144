package dev.sutler.server.local;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.sutler.base.file.AtomicFiles;
import dev.sutler.server.settings.Home;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files through which CLIs share one local stack. Each is one line, replaced whole, so that
 * reading needs no lock; one that is damaged counts as absent.
 */
record LocalStackFolder(Home home) {
  private static final Pattern PORTS =
      Pattern.compile("(\\d{1,5}) (\\d{1,5}) (\\d{1,5}) (\\d{1,5})(?: (\\d{1,5}))?");
  private static final Pattern PROCESS = Pattern.compile("(\\d{1,18}) (\\S+) (.*)");
  private static final int START_OF_LOG_BYTES = 1 << 20;

  // A file lock keeps out other processes only.
  private static final Object THREADS = new Object();

  /** Runs the action while no other CLI starts or stops a service. */
  <T> T locked(Supplier<T> action) {
    Path file = home.create().localStack().resolve("lock");
    synchronized (THREADS) {
      try (FileChannel channel = FileChannel.open(file, CREATE, WRITE)) {
        channel.lock();
        return action.get();
      } catch (IOException e) {
        throw unusable(file, e);
      }
    }
  }

  Optional<Ports> ports() {
    return read("ports", PORTS)
        .map(
            line ->
                new Ports(
                    number(line, 1),
                    number(line, 2),
                    number(line, 3),
                    number(line, 4),
                    line.group(5) == null ? Ports.NONE : number(line, 5)));
  }

  void save(Ports ports) {
    write(
        "ports",
        ports.temporal()
            + " "
            + ports.ui()
            + " "
            + ports.kafka()
            + " "
            + ports.kafkaController()
            + " "
            + ports.api());
  }

  /** The service's process, if it is alive. */
  Optional<StartedProcess> running(LocalService service) {
    return read(service.key() + ".process", PROCESS)
        .map(
            line ->
                new StartedProcess(
                    new ProcessId(Long.parseLong(line.group(1)), line.group(2)), line.group(3)))
        .filter(started -> started.process().isAlive());
  }

  void save(LocalService service, StartedProcess started) {
    write(service.key() + ".process", line(started.process()) + " " + started.fingerprint());
  }

  /** Whether the service has said it is ready. That is remembered, since logs may be deleted. */
  boolean isReady(LocalService service, StartedProcess started) {
    String name = service.key() + ".ready";
    if (read(name).filter(line(started.process())::equals).isPresent()) {
      return true;
    }
    // A service that died may have been replaced, and the log with it.
    boolean ready = service.saysReady(startOfLog(service)) && started.process().isAlive();
    if (ready) {
      write(name, line(started.process()));
    }
    return ready;
  }

  Path log(LocalService service) {
    return home.logs().resolve(service.key() + ".log");
  }

  String startOfLog(LocalService service) {
    try (InputStream log = Files.newInputStream(log(service))) {
      return new String(log.readNBytes(START_OF_LOG_BYTES), StandardCharsets.UTF_8);
    } catch (NoSuchFileException e) {
      return "";
    } catch (IOException e) {
      throw unusable(log(service), e);
    }
  }

  private static String line(ProcessId process) {
    return process.pid() + " " + process.started();
  }

  private static int number(Matcher line, int group) {
    return Integer.parseInt(line.group(group));
  }

  private Optional<Matcher> read(String name, Pattern form) {
    return read(name).map(form::matcher).filter(Matcher::matches);
  }

  private Optional<String> read(String name) {
    Path file = home.localStack().resolve(name);
    try {
      return Optional.of(Files.readString(file, StandardCharsets.ISO_8859_1).strip());
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw unusable(file, e);
    }
  }

  private void write(String name, String line) {
    Path file = home.localStack().resolve(name);
    try {
      AtomicFiles.writePrivate(
          file, out -> out.write((line + "\n").getBytes(StandardCharsets.UTF_8)));
    } catch (IOException e) {
      throw unusable(file, e);
    }
  }

  private static LocalStackException unusable(Path file, IOException cause) {
    return new LocalStackException(
        "Cannot use %s (%s). Check that SUTLER_HOME is a folder of yours, on a disk with room."
            .formatted(file, cause),
        cause);
  }
}
