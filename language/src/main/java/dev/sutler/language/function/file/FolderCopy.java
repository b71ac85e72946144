package dev.sutler.language.function.file;

import java.nio.file.Path;

/**
 * A folder that stands in for another. Values name the original, and files are found in the copy.
 * Both paths are absolute.
 */
public record FolderCopy(Path original, Path copy) {
  public FolderCopy {
    original = original.normalize();
    copy = copy.normalize();
  }

  /** Where a file of the original is found. Any other path stays as it is. */
  public Path inCopy(Path path) {
    return rebase(path, original, copy);
  }

  /** What a file of the copy is called. Any other path stays as it is. */
  public Path inOriginal(Path path) {
    return rebase(path, copy, original);
  }

  private static Path rebase(Path path, Path from, Path to) {
    Path plain = path.normalize();
    return plain.startsWith(from) ? to.resolve(from.relativize(plain)) : path;
  }
}
