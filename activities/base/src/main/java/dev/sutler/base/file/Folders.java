package dev.sutler.base.file;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sutler.base.failure.NonRetryableException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;

/** Lists and removes folders, and keeps paths inside them. */
public final class Folders {

  private Folders() {}

  /** By name; empty if there is no such folder. */
  public static List<Path> list(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }

  /** The files at any depth of a folder that is no link, relative to it. */
  public static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> entries = Files.walk(folder)) {
      return entries.filter(entry -> !Files.isDirectory(entry)).map(folder::relativize).toList();
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /**
   * Removes a file, or a folder with all that it holds, even if that is read-only. It removes a
   * link, and never what it leads to.
   */
  public static void delete(Path path) throws IOException {
    try {
      if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
        if (!(Files.isReadable(path) && Files.isWritable(path) && Files.isExecutable(path))) {
          Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
        }
        for (Path entry : list(path)) {
          delete(entry);
        }
      }
      Files.delete(path);
    } catch (NoSuchFileException e) {
      // Gone is what was asked for.
    }
  }

  /**
   * The path with this relative name in the folder.
   *
   * @throws NonRetryableException if the name leads out of it
   */
  public static Path inside(Path folder, String name) {
    if (name.indexOf('\0') >= 0
        || name.startsWith("/")
        || !folder.resolve(name).normalize().startsWith(folder.normalize())) {
      throw new NonRetryableException(
          "The path %s leads out of its source. Give one that is relative, without \"..\"."
              .formatted(TextNode.valueOf(name)));
    }
    return folder.resolve(name).normalize();
  }
}
