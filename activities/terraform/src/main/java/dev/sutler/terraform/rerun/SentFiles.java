package dev.sutler.terraform.rerun;

import dev.sutler.base.digest.Digest;
import dev.sutler.base.digest.FileDigests;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Hashes a script, a file or a folder by what a host would get of it, wherever it lies. */
final class SentFiles extends SimpleFileVisitor<Path> {
  /** Tools write here by themselves, and no two checkouts have the same. */
  private static final Set<String> OF_TOOLS = Set.of(".git", ".terraform", ".sutler");

  private final Path root;
  private final boolean uploaded;
  private final SortedMap<String, String> entries = new TreeMap<>();

  private SentFiles(Path root, boolean uploaded) {
    this.uploaded = uploaded;
    this.root = root;
  }

  /**
   * Empty if it is not there, or cannot be read.
   *
   * @param uploaded whether it stays on the host, where a program keeps its permission to run
   */
  static Optional<String> digestOf(Path root, boolean uploaded) {
    SentFiles visitor = new SentFiles(root, uploaded);
    try {
      Files.walkFileTree(
          root, EnumSet.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
    } catch (IOException | UncheckedIOException e) {
      return Optional.empty();
    }
    Digest digest = new Digest();
    visitor.entries.forEach(digest::add);
    return Optional.of(digest.finish());
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
    if (!folder.equals(root) && OF_TOOLS.contains(String.valueOf(folder.getFileName()))) {
      return FileVisitResult.SKIP_SUBTREE;
    }
    return note(folder, "folder");
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
    if (!file.equals(root) && Files.isSymbolicLink(file)) {
      return note(file, "link to " + Files.readSymbolicLink(file));
    }
    if (!attributes.isRegularFile()) {
      return note(file, "other");
    }
    return note(file, FileDigests.of(file) + (uploaded && isProgram(file) ? " program" : ""));
  }

  /** A link back into the folder is sent as a link. */
  @Override
  public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
    if (file.equals(root) || !Files.isSymbolicLink(file)) {
      throw failure;
    }
    return note(file, "link to " + Files.readSymbolicLink(file));
  }

  /** Some file systems call every file executable. */
  private static boolean isProgram(Path file) throws IOException {
    if (!Files.getPosixFilePermissions(file).contains(PosixFilePermission.OWNER_EXECUTE)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(4), StandardCharsets.ISO_8859_1);
      return start.startsWith("#!") || start.equals("\177ELF");
    }
  }

  private FileVisitResult note(Path path, String what) {
    entries.put(root.relativize(path).toString(), what);
    return FileVisitResult.CONTINUE;
  }
}
