package dev.sutler.activities.source;

import dev.sutler.activities.journal.Refusal;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/**
 * The folder in which a stack's runs work, unless the command line lends its own. It holds the
 * source's files and, from run to run, whatever steps have written beside them.
 */
public record StackFolder(Path path) {

  /** Whether this worker has used the folder before. */
  public boolean exists() {
    return FolderLedger.isIn(path);
  }

  /** Brings the source's files up to date, and leaves the others alone. */
  public void refreshFrom(Optional<SourceTree> source) {
    try {
      FolderLedger ledger = FolderLedger.of(path);
      if (source.isPresent()) {
        SortedMap<String, Path> entries = source.get().entries(path);
        remove(ledger.source().keySet());
        ledger.source().clear();
        copy(entries, ledger);
      }
      ledger.writeTo(path);
    } catch (DirectoryNotEmptyException | FileAlreadyExistsException e) {
      throw new Refusal(
          "A step has left %s where the source now has something of another kind. Rename either."
              .formatted(e.getFile()),
          e);
    } catch (IOException e) {
      throw new Refusal("The source's files cannot be copied to %s: %s".formatted(path, e), e);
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

  private void copy(SortedMap<String, Path> entries, FolderLedger ledger) throws IOException {
    for (Map.Entry<String, Path> entry : entries.entrySet()) {
      Path target = path.resolve(entry.getKey());
      if (Files.isDirectory(entry.getValue())) {
        Files.createDirectories(target);
      } else {
        Files.createDirectories(target.getParent());
        Files.copy(entry.getValue(), target, StandardCopyOption.REPLACE_EXISTING);
        ledger.source().put(entry.getKey(), FolderLedger.Stamp.of(target));
      }
    }
  }
}
