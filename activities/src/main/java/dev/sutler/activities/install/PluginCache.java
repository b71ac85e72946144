package dev.sutler.activities.install;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** The folder in which Terraform shares unpacked providers among configurations. */
record PluginCache(Path root) {

  /** Adds a build that came in an archive, by hard links where it can. What is there stays. */
  void share(Lock lock, Build build) throws IOException {
    Path target = root.resolve(Layout.unpacked(lock.host(), lock.source(), lock.version()));
    if (build.archive().isEmpty() || Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    Path draft = Disk.draftOf(target);
    try {
      for (Path name : Disk.files(build.folder())) {
        Path file = draft.resolve(name);
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        linkOrCopy(build.folder().resolve(name).toRealPath(), file);
      }
      Disk.publish(draft, target);
    } finally {
      Disk.delete(draft);
    }
  }

  private static void linkOrCopy(Path original, Path file) throws IOException {
    try {
      Files.createLink(file, original);
    } catch (FileSystemException otherDevice) {
      Files.copy(original, file, StandardCopyOption.COPY_ATTRIBUTES);
    }
  }
}
