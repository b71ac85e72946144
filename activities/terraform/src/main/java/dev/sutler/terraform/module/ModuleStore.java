package dev.sutler.terraform.module;

import dev.sutler.base.file.AtomicFiles;
import dev.sutler.base.file.Folders;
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
import org.jspecify.annotations.Nullable;

/**
 * A folder of installed packages, held by one command at a time. The manifest names only whole
 * packages, wherever a command is killed.
 */
final class ModuleStore implements AutoCloseable {
  /** A lock on a file keeps out other processes, but not other threads. */
  private static final Map<Path, ReentrantLock> THREAD_LOCKS = new ConcurrentHashMap<>();

  private final Path folder;
  private final ReentrantLock threadLock;
  private final @Nullable FileChannel lock;
  private ModuleManifest manifest;

  /** Waits for whoever has the folder. One that is read-only can be used as it is. */
  ModuleStore(Path place) throws IOException {
    folder =
        Files.isDirectory(place) ? place.toRealPath() : Files.createDirectories(place).toRealPath();
    threadLock = THREAD_LOCKS.computeIfAbsent(folder, key -> new ReentrantLock());
    threadLock.lock();
    try {
      lock = Files.isWritable(folder) ? locked(folder.resolve(".lock")) : null;
    } catch (IOException e) {
      threadLock.unlock();
      throw e;
    }
    manifest = ModuleManifest.in(folder);
  }

  /** Fills a folder that does not exist yet, and says what is in it. */
  interface Fetcher {
    ModuleManifest.Entry fetchInto(Path target) throws IOException;
  }

  /** The call's entry in a folder of packages, if it is as wanted and its files are there. */
  static Optional<ModuleManifest.Entry> find(
      Path packages, ModuleManifest listed, String key, Predicate<ModuleManifest.Entry> wanted) {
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

  Optional<ModuleManifest.Entry> find(String key, Predicate<ModuleManifest.Entry> wanted) {
    return find(folder, manifest, key, wanted);
  }

  /** Replaces the call's package. If fetching fails, the old one stays. */
  ModuleManifest.Entry put(String key, Fetcher fetcher) throws IOException {
    Path scratch = folder.resolve(".partial");
    Folders.delete(scratch);
    Files.createDirectory(scratch);
    try {
      ModuleManifest.Entry entry = fetcher.fetchInto(scratch.resolve("package"));
      write(manifest.without(key));
      Folders.delete(folder.resolve(key));
      Files.move(scratch.resolve("package"), folder.resolve(key), StandardCopyOption.ATOMIC_MOVE);
      write(manifest.with(entry));
      return entry;
    } finally {
      Folders.delete(scratch);
    }
  }

  void write(ModuleManifest changed) throws IOException {
    if (lock != null && !changed.equals(manifest)) {
      AtomicFiles.write(folder.resolve(ModuleManifest.FILE), changed.text());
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
      threadLock.unlock();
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
}
