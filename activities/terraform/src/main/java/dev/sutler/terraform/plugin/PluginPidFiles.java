package dev.sutler.terraform.plugin;

import dev.sutler.base.file.Folders;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file for each running plugin, with its pid, start time and socket folder. The plugin's parent
 * holds a lock on the file, which the system releases however the parent ends. So a file that can
 * be locked names an orphan.
 */
record PluginPidFiles(Path folder) {
  static final String SOCKET_FOLDER_PREFIX = "sutler-plugin-";

  private static final Logger LOG = LoggerFactory.getLogger(PluginPidFiles.class);

  /** Starts the names of this JVM's files. Opening and closing one would drop its lock. */
  private static final String OWN = UUID.randomUUID().toString();

  /** JVMs derive a start time from the time of boot, which they see differently by a second. */
  private static final long START_TOLERANCE_MILLIS = 2_000;

  private static final Pattern CONTENT = Pattern.compile("(\\d{1,18}) (\\d{1,18}) (.+)");

  /** A file whose lock this JVM holds. */
  record PidFile(Path file, FileChannel lock) {
    void remove() throws IOException {
      try (lock) {
        Files.deleteIfExists(file);
      }
    }
  }

  PidFile write(ProcessHandle plugin, Path socketFolder) throws IOException {
    String name = OWN + "." + UUID.randomUUID();
    Path draft = Files.createDirectories(folder).resolve(name + ".draft");
    Files.writeString(draft, plugin.pid() + " " + startOf(plugin) + " " + socketFolder);
    FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE);
    try {
      channel.lock();
      return new PidFile(Files.move(draft, folder.resolve(name + ".pid")), channel);
    } catch (IOException e) {
      new PidFile(draft, channel).remove();
      throw e;
    }
  }

  void reapOrphans() {
    // Two threads of one JVM cannot try the same lock at once.
    synchronized (PluginPidFiles.class) {
      String[] names = folder.toFile().list();
      for (String name : names == null ? new String[0] : names) {
        if (name.endsWith(".pid") && !name.startsWith(OWN)) {
          reap(folder.resolve(name));
        }
      }
    }
  }

  private static void reap(Path file) {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      if (channel.tryLock() == null) {
        return;
      }
      Matcher content =
          CONTENT.matcher(new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
      if (content.matches()) {
        long started = Long.parseLong(content.group(2));
        ProcessHandle.of(Long.parseLong(content.group(1)))
            .filter(process -> started > 0)
            .filter(process -> Math.abs(startOf(process) - started) <= START_TOLERANCE_MILLIS)
            .ifPresent(PluginPidFiles::kill);
        Path socketFolder = Path.of(content.group(3));
        if (String.valueOf(socketFolder.getFileName()).startsWith(SOCKET_FOLDER_PREFIX)) {
          Folders.delete(socketFolder);
        }
      }
      Files.deleteIfExists(file);
    } catch (NoSuchFileException e) {
      LOG.debug("Another process has removed {}", file);
    } catch (IOException e) {
      LOG.warn("The plugin noted in {} could not be cleared away: {}", file, e.toString());
    }
  }

  /** Kills the process, and the programs that it has started. */
  static void kill(ProcessHandle process) {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  private static long startOf(ProcessHandle process) {
    return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
  }
}
