package dev.sutler.runtime.source;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.file.Folders;
import dev.sutler.runtime.document.PlanBasis;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Predicate;

/**
 * The folder in which a stack's runs work, unless they work in the user's own. It holds the
 * source's files and, from run to run, whatever steps have written beside them.
 */
public record StackFolder(Path path) {

  /** Whether this worker has used the folder before. */
  public boolean exists() {
    return FolderManifest.isIn(path);
  }

  /** Makes it a folder that this worker has not used. */
  public void forget() {
    try {
      Folders.delete(path.resolve(FolderManifest.FOLDER));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Tells the files in this folder that did not come from the source. */
  public Predicate<Path> leftBySteps() {
    Path root = path.normalize();
    Set<String> source = FolderManifest.of(path).source().keySet();
    return file ->
        file.normalize().startsWith(root)
            && !source.contains(root.relativize(file.normalize()).toString());
  }

  /** The digest of the catalog entry that has been copied here. */
  public String digestOf(PlanBasis basis) {
    return CatalogDigest.of(
        path.resolve(basis.origin().subfolder()),
        FolderManifest.of(path).source().keySet().stream().map(path::resolve).toList(),
        basis.configuration());
  }

  /** Brings the source's files up to date, and leaves the others alone. */
  public void refreshFrom(Optional<SourceTree> source) {
    try {
      FolderManifest manifest = FolderManifest.of(path);
      if (source.isPresent()) {
        SortedMap<String, Path> entries = source.get().entries(path);
        remove(manifest.source().keySet());
        manifest.source().clear();
        copy(entries, manifest);
      }
      manifest.writeTo(path);
    } catch (DirectoryNotEmptyException | FileAlreadyExistsException e) {
      throw new NonRetryableException(
          "A step has left %s where the source now has something of another kind. Rename either."
              .formatted(e.getFile()),
          e);
    } catch (IOException e) {
      throw new NonRetryableException(
          "The source's files cannot be copied to %s: %s".formatted(path, e), e);
    }
  }

  /** Removes the files, and the folders that this empties: the source may now have a file there. */
  void remove(Collection<String> names) throws IOException {
    for (String name : names) {
      Path file = Folders.inside(path, name);
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)
          && !Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
        Files.delete(file);
        Path parent = file.getParent();
        while (parent != null && !parent.equals(path) && parent.toFile().delete()) {
          parent = parent.getParent();
        }
      }
    }
  }

  private void copy(SortedMap<String, Path> entries, FolderManifest manifest) throws IOException {
    for (Map.Entry<String, Path> entry : entries.entrySet()) {
      Path target = path.resolve(entry.getKey());
      if (Files.isDirectory(entry.getValue())) {
        Files.createDirectories(target);
      } else {
        Files.createDirectories(target.getParent());
        Files.copy(entry.getValue(), target, StandardCopyOption.REPLACE_EXISTING);
        manifest.source().put(entry.getKey(), FolderManifest.Stamp.of(target));
      }
    }
  }
}
