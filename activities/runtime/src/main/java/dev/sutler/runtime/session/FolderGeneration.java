package dev.sutler.runtime.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.file.AtomicFiles;
import dev.sutler.base.file.Folders;
import dev.sutler.schemas.WorkspaceId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Keeps a deleted stack's folder from the next stack of its name. Each worker notes how often the
 * name had been deleted when it last used the folder, and does so where no step works.
 */
record FolderGeneration(Path workFolder, WorkspaceId workspace) {

  /** Removes the folder unless it is of this generation. */
  void discardIfOfAnother(long generation, Path folder) {
    Path note =
        workFolder.resolve(".generations").resolve(workspace.stack()).resolve(workspace.name());
    String current = String.valueOf(generation);
    try {
      if (!current.equals(Files.exists(note) ? Files.readString(note) : "0")) {
        Folders.delete(folder);
        Files.createDirectories(note.getParent());
        AtomicFiles.write(note, current.getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new NonRetryableException(
          "The folder %s is left from a deleted stack, and cannot be removed: %s. Remove it by hand."
              .formatted(folder, e),
          e);
    }
  }
}
