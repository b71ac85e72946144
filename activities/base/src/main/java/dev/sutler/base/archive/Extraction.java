package dev.sutler.base.archive;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes an archive's entries into a folder. Links are made last, so nothing is written through
 * one.
 */
final class Extraction {

  private static final int ANY_EXECUTE_BIT = 0111;

  private final Path root;
  private final long largest;
  private final int mostEntries;
  private final Map<Path, Path> links = new TreeMap<>();
  private long size;
  private int entries;

  Extraction(Path folder, long largest, int mostEntries) throws IOException {
    this.root = Files.createDirectories(folder).toRealPath();
    this.largest = largest;
    this.mostEntries = mostEntries;
  }

  void folder(String name) throws IOException {
    Files.createDirectories(place(name));
  }

  void file(String name, InputStream content, int mode) throws IOException {
    Path file = place(name);
    Files.createDirectories(file.getParent());
    byte[] buffer = new byte[1 << 14];
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int count = content.read(buffer); count >= 0; count = content.read(buffer)) {
        size += count;
        if (size > largest) {
          throw new IOException("it expands to more than %,d bytes.".formatted(largest));
        }
        out.write(buffer, 0, count);
      }
    }
    file.toFile().setExecutable((mode & ANY_EXECUTE_BIT) != 0, false);
  }

  void copy(String name, String original, int mode) throws IOException {
    try (InputStream content = Files.newInputStream(place(original))) {
      file(name, content, mode);
    }
  }

  void link(String name, String target) throws IOException {
    Path link = place(name);
    Files.createDirectories(link.getParent());
    // Normalized, it can only climb through real folders, and then descend through checked links.
    Path relative = Path.of(target).normalize();
    if (relative.isAbsolute() || !link.resolveSibling(relative).normalize().startsWith(root)) {
      throw leadsOut(name);
    }
    links.put(link, relative.toString().isEmpty() ? Path.of(".") : relative);
  }

  void finish() throws IOException {
    for (Map.Entry<Path, Path> link : links.entrySet()) {
      Files.createSymbolicLink(link.getKey(), link.getValue());
    }
  }

  private Path place(String name) throws IOException {
    if (++entries > mostEntries) {
      throw new IOException("it has more than %,d entries.".formatted(mostEntries));
    }
    Path path = root.resolve(name).normalize();
    if (!path.startsWith(root)) {
      throw leadsOut(name);
    }
    return path;
  }

  private static IOException leadsOut(String name) {
    return new IOException(
        "its entry \"%s\" leads out of its folder.".formatted(name.replaceAll("\\p{Cntrl}", "?")));
  }
}
