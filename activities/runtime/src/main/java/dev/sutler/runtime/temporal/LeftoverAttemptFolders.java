package dev.sutler.runtime.temporal;

import dev.sutler.base.file.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Removes the folders of local steps whose run ended on another worker, or just before a crash. It
 * needs no clock: a folder is left over once all the runs that were applying when it was seen have
 * ended.
 */
final class LeftoverAttemptFolders {
  private final Path attempts;
  private final Supplier<Set<String>> applyingRuns;
  private List<Path> seen = List.of();
  private Set<String> possibleOwners = Set.of();

  LeftoverAttemptFolders(Path attempts, Supplier<Set<String>> applyingRuns) {
    this.attempts = attempts;
    this.applyingRuns = applyingRuns;
  }

  /** Called again and again, from one thread. */
  void sweep() throws IOException {
    if (!seen.isEmpty() && !Collections.disjoint(possibleOwners, applyingRuns.get())) {
      return;
    }
    for (Path folder : seen) {
      Folders.delete(folder);
    }
    seen = List.of();
    if (Files.isDirectory(attempts)) {
      try (Stream<Path> listing = Files.list(attempts)) {
        // Listed first, so that each folder's run has begun by the time the runs are read.
        List<Path> folders = listing.toList();
        possibleOwners = folders.isEmpty() ? Set.of() : applyingRuns.get();
        seen = folders;
      }
    }
  }
}
