package dev.sutler.runtime.preview;

import dev.sutler.base.digest.Digest;
import dev.sutler.base.digest.FileDigests;
import dev.sutler.runtime.document.SavedPlan;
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
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Hashes a file or a folder by its contents. Times and owners stay out: a checkout changes them.
 */
final class PathDigest extends SimpleFileVisitor<Path> {
  /** The digest where there is no file. */
  static final String NOTHING = new Digest().finish();

  /** Tools write here by themselves, also between a plan and its apply. */
  private static final Set<String> OF_TOOLS = Set.of(".git", ".terraform", ".sutler");

  private final Path root;
  private final Predicate<Path> leftBySteps;
  private final SortedMap<String, String> files = new TreeMap<>();

  private PathDigest(Path root, Predicate<Path> leftBySteps) {
    this.root = root;
    this.leftBySteps = leftBySteps;
  }

  /** Files that are {@code leftBySteps} count as absent. */
  static String of(Path root, Predicate<Path> leftBySteps) {
    PathDigest visitor = new PathDigest(root, leftBySteps);
    try {
      Files.walkFileTree(
          root, EnumSet.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
    } catch (IOException e) {
      visitor.files.put("", "unreadable");
    }
    Digest digest = new Digest();
    visitor.files.forEach(digest::add);
    return digest.finish();
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
    return !folder.equals(root) && OF_TOOLS.contains(String.valueOf(folder.getFileName()))
        ? FileVisitResult.SKIP_SUBTREE
        : FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
    String name = root.relativize(file).toString();
    try {
      if (attributes.isSymbolicLink() && !file.equals(root)) {
        files.put(name, "link to " + Files.readSymbolicLink(file));
      } else if (attributes.isRegularFile() && !leftBySteps.test(file) && !isSavedPlan(file)) {
        files.put(name, FileDigests.of(file));
      }
    } catch (IOException | UncheckedIOException e) {
      files.put(name, "unreadable");
    }
    return FileVisitResult.CONTINUE;
  }

  /** What is missing or cannot be entered is not sent either, and the step says so. */
  @Override
  public FileVisitResult visitFileFailed(Path file, IOException failure) {
    return FileVisitResult.CONTINUE;
  }

  /** A plan that is saved in a folder which it uploads would otherwise be stale at once. */
  private boolean isSavedPlan(Path file) throws IOException {
    byte[] magic = SavedPlan.FILE_MAGIC.getBytes(StandardCharsets.UTF_8);
    try (InputStream in = Files.newInputStream(file)) {
      return !file.equals(root) && Arrays.equals(in.readNBytes(magic.length), magic);
    }
  }
}
