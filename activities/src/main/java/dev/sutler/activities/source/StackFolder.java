package dev.sutler.activities.source;

import dev.sutler.activities.journal.Refusal;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folder in which a stack's runs work, unless the command line lends its own. It holds the
 * source's files and, from run to run, whatever steps have written beside them.
 */
public record StackFolder(Path path) {

  private static final Set<String> NOT_SOURCE = Set.of(".git", ".terraform", ".sutler");

  /** Names the files that came from the source, so that they go when the source drops them. */
  private static final String MANIFEST = ".sutler/source-files";

  /** Brings the source's files up to date, and leaves the others alone. */
  public void refreshFrom(Path source) {
    try {
      Path manifest = path.resolve(MANIFEST);
      Files.createDirectories(manifest.getParent());
      if (Files.exists(manifest)) {
        removeFiles(Files.readString(manifest).split("\0", -1));
      }
      Files.writeString(
          manifest,
          String.join("\0", copy(source, NOT_SOURCE, EnumSet.of(FileVisitOption.FOLLOW_LINKS))));
    } catch (DirectoryNotEmptyException | FileAlreadyExistsException e) {
      throw new Refusal(
          "A step has left %s where the source now has something of another kind. Rename either."
              .formatted(e.getFile()),
          e);
    } catch (IOException e) {
      throw new Refusal("The files of %s cannot be copied to %s: %s".formatted(source, path, e), e);
    }
  }

  /** Makes the folder, if it is not there. */
  public void create() {
    try {
      Files.createDirectories(path);
    } catch (IOException e) {
      throw new Refusal("The folder %s cannot be made: %s".formatted(path, e), e);
    }
  }

  /** Makes this folder a copy of another stack folder, which need not exist. */
  public void copyOf(StackFolder other) {
    create();
    try {
      if (Files.isDirectory(other.path)) {
        copy(other.path, Set.of(), Set.of());
      }
    } catch (IOException e) {
      throw new Refusal(
          "The files of %s cannot be copied to %s: %s".formatted(other.path, path, e), e);
    }
  }

  /** Removes the folder with all that it holds. Links are not followed. */
  public void delete() throws IOException {
    if (Files.exists(path)) {
      try (Stream<Path> entries = Files.walk(path)) {
        for (Path entry : entries.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(entry);
        }
      }
    }
  }

  private void removeFiles(String[] names) throws IOException {
    for (String name : names) {
      Path file = path.resolve(name).normalize();
      if (file.startsWith(path) && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
        Files.delete(file);
        removeEmptied(file.getParent());
      }
    }
  }

  /** The source may now have a file where it had a folder. */
  private void removeEmptied(@Nullable Path folder) {
    Path empty = folder;
    while (empty != null && !empty.equals(path) && empty.toFile().delete()) {
      empty = empty.getParent();
    }
  }

  private List<String> copy(Path from, Set<String> skipped, Set<FileVisitOption> links)
      throws IOException {
    List<String> copied = new ArrayList<>();
    Files.walkFileTree(
        from,
        links,
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
              throws IOException {
            // A user's folder may hold SUTLER_HOME, and with it this very folder.
            boolean inner = !folder.equals(from);
            if (inner
                && (skipped.contains(folder.getFileName().toString()) || path.startsWith(folder))) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            Files.createDirectories(path.resolve(from.relativize(folder)));
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            if (!attributes.isOther()) {
              Path name = from.relativize(file);
              Files.copy(
                  attributes.isSymbolicLink() ? file : file.toRealPath(),
                  path.resolve(name),
                  StandardCopyOption.REPLACE_EXISTING,
                  LinkOption.NOFOLLOW_LINKS);
              copied.add(name.toString());
            }
            return FileVisitResult.CONTINUE;
          }
        });
    return copied;
  }
}
