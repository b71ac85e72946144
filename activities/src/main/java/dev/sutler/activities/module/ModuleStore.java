package dev.sutler.activities.module;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.eclipse.jgit.util.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * A folder of installed packages, held by one command at a time. The manifest names only whole
 * packages, wherever a command is killed.
 */
final class ModuleStore implements AutoCloseable {
  /** A lock on a file keeps out other processes, but not other threads. */
  private static final Map<Path, ReentrantLock> TURNS = new ConcurrentHashMap<>();

  private final Path folder;
  private final ReentrantLock turn;
  private final @Nullable FileChannel lock;
  private Manifest manifest;

  /** Waits for whoever has the folder. One that is read-only can be used as it is. */
  ModuleStore(Path place) throws IOException {
    folder =
        Files.isDirectory(place) ? place.toRealPath() : Files.createDirectories(place).toRealPath();
    turn = TURNS.computeIfAbsent(folder, key -> new ReentrantLock());
    turn.lock();
    try {
      lock = Files.isWritable(folder) ? locked(folder.resolve(".lock")) : null;
    } catch (IOException e) {
      turn.unlock();
      throw e;
    }
    manifest = Manifest.in(folder);
  }

  /** Fills a folder that does not exist yet, and says what is in it. */
  interface Filling {
    Manifest.Entry fill(Path target) throws IOException;
  }

  /** The call's entry in a folder of packages, if it is as wanted and its files are there. */
  static Optional<Manifest.Entry> find(
      Path packages, Manifest listed, String key, Predicate<Manifest.Entry> wanted) {
    Path own = Path.of(Modules.FOLDER, key);
    return listed
        .find(key)
        .filter(wanted)
        .filter(entry -> Path.of(entry.folder()).normalize().startsWith(own))
        .filter(
            entry ->
                Files.isDirectory(
                    packages.resolve(Path.of(Modules.FOLDER).relativize(Path.of(entry.folder())))));
  }

  Optional<Manifest.Entry> find(String key, Predicate<Manifest.Entry> wanted) {
    return find(folder, manifest, key, wanted);
  }

  /** Replaces the call's package. If the filling fails, the old one stays. */
  Manifest.Entry put(String key, Filling filling) throws IOException {
    Path scratch = folder.resolve(".partial");
    delete(scratch);
    Files.createDirectory(scratch);
    try {
      Manifest.Entry entry = filling.fill(scratch.resolve("package"));
      write(manifest.without(key));
      delete(folder.resolve(key));
      Files.move(scratch.resolve("package"), folder.resolve(key), StandardCopyOption.ATOMIC_MOVE);
      write(manifest.with(entry));
      return entry;
    } finally {
      delete(scratch);
    }
  }

  void write(Manifest changed) throws IOException {
    if (lock != null && !changed.equals(manifest)) {
      Path draft = Files.writeString(folder.resolve(".draft"), changed.text());
      Files.move(draft, folder.resolve(Manifest.FILE), StandardCopyOption.ATOMIC_MOVE);
      manifest = changed;
    }
  }

  @Override
  public void close() throws IOException {
    try {
      if (lock != null) {
        lock.close();
      }
    } finally {
      turn.unlock();
    }
  }

  private static FileChannel locked(Path file) throws IOException {
    FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      channel.lock();
      return channel;
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  /** Removes a link, and never what it leads to. */
  private static void delete(Path path) throws IOException {
    FileUtils.delete(path.toFile(), FileUtils.RECURSIVE | FileUtils.SKIP_MISSING);
  }
}
