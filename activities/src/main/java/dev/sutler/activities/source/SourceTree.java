package dev.sutler.activities.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sutler.language.config.ConfigurationSnapshot;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.eclipse.jgit.ignore.IgnoreNode;

/**
 * The files of a source: a configuration's folder, and the folders around it that it uses.
 *
 * @param subfolder the configuration's folder, relative to the root; empty if it is the root
 * @param parts the folders under the root that belong to the source
 */
public record SourceTree(Path root, String subfolder, List<Path> parts) {

  private static final Set<String> NEVER_SOURCE = Set.of(".git", ".terraform", ".sutler");

  /** All that is under the root. */
  static SourceTree whole(Path root, String subfolder) {
    return new SourceTree(root, subfolder, List.of(root));
  }

  /** The folder, with those of its local modules that lie outside it. */
  public static SourceTree around(Path folder, ConfigurationSnapshot configuration) {
    Set<Path> parts = new LinkedHashSet<>(List.of(folder));
    Path root = folder;
    for (String name : configuration.files().keySet()) {
      Path module = requireNonNull(folder.resolve(name).normalize().getParent());
      if (name.startsWith("../") && parts.add(module)) {
        while (!module.startsWith(root)) {
          root = requireNonNull(root.getParent());
        }
      }
    }
    return new SourceTree(root, root.relativize(folder).toString(), List.copyOf(parts));
  }

  /**
   * Each folder and file by its path from the root, folders before their contents. Links are
   * followed, as a mounted volume is made of them. What {@code .terraformignore} names is left out.
   *
   * @param excluded a folder to pass over, such as the one that is being filled
   */
  SortedMap<String, Path> entries(Path excluded) throws IOException {
    SortedMap<String, Path> entries = new TreeMap<>();
    for (Path part : parts) {
      IgnoreNode rules = rulesOf(part);
      Files.walkFileTree(
          part,
          EnumSet.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
              boolean skipped =
                  !folder.equals(part) && (excluded.startsWith(folder) || !takes(folder, true));
              if (!skipped && !folder.equals(root)) {
                entries.put(root.relativize(folder).toString(), folder);
              }
              return skipped ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (attributes.isRegularFile() && takes(file, false)) {
                entries.put(root.relativize(file).toString(), file);
              }
              return FileVisitResult.CONTINUE;
            }

            private boolean takes(Path entry, boolean isFolder) {
              return !NEVER_SOURCE.contains(entry.getFileName().toString())
                  && !Boolean.TRUE.equals(
                      rules.checkIgnored(part.relativize(entry).toString(), isFolder));
            }
          });
    }
    return entries;
  }

  private static IgnoreNode rulesOf(Path folder) throws IOException {
    IgnoreNode rules = new IgnoreNode();
    Path file = folder.resolve(".terraformignore");
    if (Files.exists(file)) {
      String text = new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
      rules.parse(new ByteArrayInputStream(text.getBytes(UTF_8)));
    }
    return rules;
  }
}
