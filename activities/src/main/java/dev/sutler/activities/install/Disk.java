package dev.sutler.activities.install;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.eclipse.jgit.util.FileUtils;

/** File operations whose results other processes see whole or not at all. */
final class Disk {
  private Disk() {}

  /** By name; empty if there is no such folder. */
  static List<Path> list(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }

  /** The files at any depth of a folder that is no link, relative to it. */
  static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> entries = Files.walk(folder)) {
      return entries.filter(entry -> !Files.isDirectory(entry)).map(folder::relativize).toList();
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** An unused name from which a rename leads to {@code target}. */
  static Path draftOf(Path target) throws IOException {
    Path draft = target.resolveSibling("." + UUID.randomUUID() + ".partial");
    Path folder = Objects.requireNonNull(draft.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    return draft;
  }

  static void write(Path file, String text) throws IOException {
    Path target = Files.isSymbolicLink(file) && Files.exists(file) ? file.toRealPath() : file;
    Path draft = draftOf(target);
    try {
      Files.move(Files.writeString(draft, text), target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      delete(draft);
    }
  }

  /** Gives a filled folder its name, unless another process has been quicker. */
  static void publish(Path draft, Path target) throws IOException {
    try {
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (FileSystemException e) {
      if (!Files.isDirectory(target)) {
        throw e;
      }
    }
  }

  /** Puts a link in the place of whatever is there. */
  static void link(Path place, Path target) throws IOException {
    Path draft = Files.createSymbolicLink(draftOf(place), target);
    try {
      if (Files.isDirectory(place, LinkOption.NOFOLLOW_LINKS)) {
        withdraw(place);
      }
      Files.move(draft, place, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      delete(draft);
    }
  }

  /** Removes a folder so that nobody finds a part of it. */
  static void withdraw(Path folder) throws IOException {
    Path aside = draftOf(folder);
    try {
      delete(Files.move(folder, aside, StandardCopyOption.ATOMIC_MOVE));
    } catch (NoSuchFileException e) {
      // Another process has removed it.
    }
  }

  /** Removes a link, and never what it leads to. */
  static void delete(Path path) throws IOException {
    FileUtils.delete(path.toFile(), FileUtils.RECURSIVE | FileUtils.SKIP_MISSING);
  }
}
