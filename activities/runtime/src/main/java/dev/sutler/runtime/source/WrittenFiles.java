package dev.sutler.runtime.source;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.file.Folders;
import dev.sutler.runtime.document.StackFile;
import dev.sutler.runtime.transaction.FencedRunWriter;
import dev.sutler.schemas.WorkspaceId;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Keeps in the store the files that steps write in a stack's own folder, so that an inventory
 * belongs to the stack and not to one worker's disk.
 */
public final class WrittenFiles {

  private static final long LARGEST_FILE = 16L << 20;
  private static final long LARGEST_TOTAL = 64L << 20;

  private final StackFolder folder;
  private final Path root;
  private final FencedRunWriter writer;
  private final WorkspaceId workspace;
  private final Set<String> reported = new HashSet<>();
  private final AtomicLong walksBegun = new AtomicLong();
  private long walksDone;
  private @Nullable Known known;

  private record Known(FolderManifest.Stamp stamp, FolderManifest manifest) {}

  public WrittenFiles(StackFolder folder, FencedRunWriter writer) {
    this.folder = folder;
    this.root = folder.path();
    this.writer = writer;
    this.workspace = writer.author().workspaceId();
  }

  /** Makes the written files in the folder those that the store has. */
  public synchronized void restore() {
    known = null;
    try {
      FolderManifest manifest = FolderManifest.of(root);
      folder.remove(manifest.saved().keySet());
      manifest.saved().clear();
      for (StackFile file : writer.lookUp(tables -> tables.stackFiles().all(workspace))) {
        Path target = Folders.inside(root, file.path());
        Files.createDirectories(target.getParent());
        Folders.delete(target);
        if (file.link() != null) {
          Files.createSymbolicLink(target, Path.of(file.link()));
        } else {
          Files.write(target, Base64.getDecoder().decode(file.base64()));
          Files.setPosixFilePermissions(
              target, PosixFilePermissions.fromString(file.permissions()));
        }
        manifest.saved().put(file.path(), FolderManifest.Stamp.of(target));
      }
      manifest.writeTo(root);
    } catch (IOException e) {
      throw new NonRetryableException(
          "The stack's files cannot be restored to %s: %s".formatted(root, e), e);
    }
  }

  /**
   * Saves what has changed. A file that cannot be saved is said to be so, and fails nothing. Steps
   * that end together share one walk of the folder: any will do that began after they ended.
   */
  public void save() {
    long needed = walksBegun.get() + 1;
    synchronized (this) {
      if (walksDone < needed) {
        long walk = walksBegun.incrementAndGet();
        saveChanges();
        walksDone = walk;
      }
    }
  }

  private void saveChanges() {
    FolderManifest manifest = manifest();
    try {
      Map<String, FolderManifest.Stamp> written = written(manifest);
      List<StackFile> changed = new ArrayList<>();
      Map<String, FolderManifest.Stamp> kept = new TreeMap<>();
      long room = LARGEST_TOTAL;
      for (var file :
          written.entrySet().stream()
              .sorted(Comparator.comparing(entry -> entry.getValue().size()))
              .toList()) {
        room -= file.getValue().size();
        if (room < 0 || file.getValue().size() > LARGEST_FILE) {
          warn(file.getKey(), "a stack keeps files of up to 16 MiB, and 64 MiB in all");
        } else if (file.getValue().equals(manifest.saved().get(file.getKey()))) {
          kept.put(file.getKey(), file.getValue());
        } else {
          kept.put(file.getKey(), file.getValue().ifSettled());
          read(file.getKey()).ifPresentOrElse(changed::add, () -> kept.remove(file.getKey()));
        }
      }
      if (!changed.isEmpty() || !kept.keySet().equals(manifest.saved().keySet())) {
        writer.write(
            transaction ->
                transaction.tables().stackFiles().update(workspace, changed, kept.keySet()));
        FolderManifest next = new FolderManifest(manifest.source(), kept);
        next.writeTo(root);
        known = FolderManifest.stampIn(root).map(stamp -> new Known(stamp, next)).orElse(null);
      }
    } catch (IOException e) {
      warn(".", e.toString());
    }
  }

  /** It lists every file of the source, so it is read again only if it has been rewritten. */
  private FolderManifest manifest() {
    Optional<FolderManifest.Stamp> stamp = FolderManifest.stampIn(root);
    if (known != null && stamp.equals(Optional.of(known.stamp()))) {
      return known.manifest();
    }
    FolderManifest read = FolderManifest.of(root);
    known = stamp.map(it -> new Known(it, read)).orElse(null);
    return read;
  }

  private Map<String, FolderManifest.Stamp> written(FolderManifest manifest) throws IOException {
    Map<String, FolderManifest.Stamp> written = new TreeMap<>();
    int prefix = root.toString().length() + 1;
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
            return inner.endsWith(FolderManifest.FOLDER) || isToolCache(inner, manifest)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String name = file.toString().substring(prefix);
            var stamp = FolderManifest.Stamp.of(attributes);
            if (!attributes.isOther() && !stamp.equals(manifest.source().get(name))) {
              written.put(name, stamp);
            }
            return FileVisitResult.CONTINUE;
          }

          /** Other steps are at work here, and their files come and go. */
          @Override
          public FileVisitResult visitFileFailed(Path file, IOException gone) {
            return FileVisitResult.CONTINUE;
          }
        });
    return written;
  }

  /** Steps may write under {@code path.module} of an installed module, so those are looked into. */
  private boolean isToolCache(Path inner, FolderManifest manifest) {
    if (!inner.endsWith(".terraform") && !inner.endsWith(".terraform/providers")) {
      return false;
    }
    String prefix = root.relativize(inner) + "/";
    return manifest.source().keySet().stream().noneMatch(name -> name.startsWith(prefix));
  }

  private Optional<StackFile> read(String name) {
    Path file = root.resolve(name);
    try {
      return Optional.of(
          Files.isSymbolicLink(file)
              ? new StackFile(name, "", "", Files.readSymbolicLink(file).toString())
              : new StackFile(
                  name,
                  Base64.getEncoder().encodeToString(Files.readAllBytes(file)),
                  PosixFilePermissions.toString(Files.getPosixFilePermissions(file)),
                  null));
    } catch (NoSuchFileException gone) {
      return Optional.empty();
    } catch (IOException e) {
      warn(name, e.toString());
      return Optional.empty();
    }
  }

  private void warn(String name, String why) {
    if (reported.add(name)) {
      writer.warn("%s stays on this worker alone: %s.".formatted(name, why));
    }
  }
}
