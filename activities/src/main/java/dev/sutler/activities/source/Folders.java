package dev.sutler.activities.source;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sutler.activities.journal.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** What more than one kind of source does with folders. */
public final class Folders {

  private Folders() {}

  /** Removes the folder with all that it holds, if it exists. Links are not followed. */
  public static void delete(Path folder) throws IOException {
    if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> entries = Files.walk(folder)) {
        for (Path entry : entries.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(entry);
        }
      }
    }
  }

  /**
   * The path with this relative name in the folder.
   *
   * @throws Refusal if the name leads out of it
   */
  static Path inside(Path folder, String name) {
    if (name.indexOf('\0') >= 0
        || name.startsWith("/")
        || !folder.resolve(name).normalize().startsWith(folder.normalize())) {
      throw new Refusal(
          "The path %s leads out of its source. Give one that is relative, without \"..\"."
              .formatted(TextNode.valueOf(name)));
    }
    return folder.resolve(name).normalize();
  }
}
