package dev.sutler.runtime.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sutler.base.file.Utf8;
import dev.sutler.language.config.ConfigurationSnapshot;
import dev.sutler.terraform.module.Modules;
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
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.eclipse.jgit.ignore.IgnoreNode;

/**
 * The files of a source: a configuration's folder, and the folders around it that it uses.
 *
 * @param subfolder the configuration's folder, relative to the root; empty if it is the root
 * @param parts the folders under the root that belong to the source
 * @param packages the installed modules, by the path from the root at which each belongs
 */
public record SourceTree(
    Path root, String subfolder, List<Path> parts, SortedMap<String, Path> packages) {

  static final Set<String> NEVER_SOURCE = Set.of(".git", ".terraform", ".sutler");

  /** All that is under the root. */
  static SourceTree whole(Path root, String subfolder) {
    return new SourceTree(root, subfolder, List.of(root), new TreeMap<>());
  }

  /** A source whose files have gone. */
  static SourceTree none(String subfolder) {
    return new SourceTree(Path.of(""), subfolder, List.of(), new TreeMap<>());
  }

  /** The folder, with its installed modules and the local ones that lie outside it. */
  public static SourceTree around(Path given, ConfigurationSnapshot configuration) {
    Path folder = withoutLinks(given);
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
    List<Path> existing = parts.stream().filter(Files::isDirectory).toList();
    return new SourceTree(root, root.relativize(folder).toString(), existing, new TreeMap<>())
        .withModules(folder.resolve(Modules.FOLDER), configuration);
  }

  /** The same files, with the configuration's modules taken from where they are installed. */
  SourceTree withModules(Path installed, ConfigurationSnapshot configuration) {
    SortedMap<String, Path> found = new TreeMap<>();
    for (String key : configuration.modules().keySet()) {
      if (Files.isDirectory(installed.resolve(key))) {
        found.put(Path.of(subfolder, Modules.FOLDER, key).toString(), installed.resolve(key));
      }
    }
    return new SourceTree(root, subfolder, parts, found);
  }

  /** The configuration's folder. */
  Path folder() {
    return root.resolve(subfolder);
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
      walk(part, root.relativize(part), rulesOf(part), excluded, entries);
    }
    for (Map.Entry<String, Path> module : packages.entrySet()) {
      walk(module.getValue(), Path.of(module.getKey()), new IgnoreNode(), excluded, entries);
    }
    return entries;
  }

  private static void walk(
      Path part, Path name, IgnoreNode rules, Path excluded, Map<String, Path> entries)
      throws IOException {
    Files.walkFileTree(
        part,
        EnumSet.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            boolean skipped =
                !folder.equals(part) && (excluded.startsWith(folder) || !takes(folder, true));
            if (!skipped && !(folder.equals(part) && name.toString().isEmpty())) {
              entries.put(name.resolve(part.relativize(folder)).toString(), folder);
            }
            return skipped ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && takes(file, false)) {
              entries.put(name.resolve(part.relativize(file)).toString(), file);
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

  /** From a folder that is a link, ".." leads beside its target. */
  private static Path withoutLinks(Path folder) {
    try {
      return folder.toRealPath();
    } catch (IOException e) {
      return folder;
    }
  }

  private static IgnoreNode rulesOf(Path folder) throws IOException {
    IgnoreNode rules = new IgnoreNode();
    Path file = folder.resolve(".terraformignore");
    if (Files.exists(file)) {
      String text = Utf8.decode(Files.readAllBytes(file));
      rules.parse(new ByteArrayInputStream(text.getBytes(UTF_8)));
    }
    return rules;
  }
}
