package dev.sutler.worker.cli;

import dev.sutler.schemas.PlainName;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which stack a command is about: {@code -stack}, else {@code SUTLER_STACK}, else the folder's. */
final class StackFlag {
  private static final String VARIABLE = "SUTLER_STACK";
  private static final String FILE = ".sutler/stack";
  private static final int LONGEST_STEM = 40;

  @Option(
      names = "-stack",
      order = 90,
      paramLabel = "NAME",
      description = "The stack. By default SUTLER_STACK, or a name kept in " + FILE + ".")
  @Nullable String named;

  /** The stack's name. A folder that has none yet gets one that no stack has, and keeps nothing. */
  String forReading(Context context) {
    return known(context).orElseGet(() -> newName(context.folder()));
  }

  /** The stack's name. A folder that has none yet gets one for good. */
  String forWriting(Context context) {
    return known(context).orElseGet(() -> keep(context.folder()));
  }

  /** The name, if the user gave one. */
  Optional<String> given(Context context) {
    if (named != null) {
      return Optional.of(PlainName.require("-stack", named));
    }
    String variable = context.environment().getOrDefault(VARIABLE, "");
    return variable.isEmpty()
        ? Optional.empty()
        : Optional.of(PlainName.require(VARIABLE, variable));
  }

  /** The name that the user gave, or else the folder's, if it has one. */
  Optional<String> chosen(Context context) {
    boolean shared = context.settings().temporalAddress().isPresent();
    return given(context).or(() -> shared ? Optional.empty() : kept(context.folder()));
  }

  private Optional<String> known(Context context) {
    Optional<String> chosen = chosen(context);
    if (chosen.isEmpty() && context.settings().temporalAddress().isPresent()) {
      throw new CommandException(
          "TEMPORAL_ADDRESS names a shared server, where a stack has no default name. Give one with -stack=NAME or SUTLER_STACK.");
    }
    return chosen;
  }

  private static Optional<String> kept(Path folder) {
    Path file = folder.resolve(FILE);
    try {
      String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
      return Optional.of(PlainName.require(FILE, text.replace("\uFEFF", "").strip()));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw unusable(file, e);
    }
  }

  // Linked into place, so that of two first commands at once both get the whole of one name.
  private static String keep(Path folder) {
    Path file = folder.resolve(FILE);
    String name = newName(folder);
    try {
      Path parent = Files.createDirectories(file.getParent());
      Files.writeString(parent.resolve(".gitignore"), "*\n");
      Path draft = Files.writeString(parent.resolve(name), name + "\n");
      try {
        link(draft, file);
      } finally {
        Files.deleteIfExists(draft);
      }
      return name;
    } catch (FileAlreadyExistsException e) {
      return kept(folder).orElseThrow(() -> unusable(file, e));
    } catch (IOException e) {
      throw unusable(file, e);
    }
  }

  private static void link(Path draft, Path file) throws IOException {
    try {
      Files.createLink(file, draft);
    } catch (IOException | UnsupportedOperationException e) {
      // Some file systems have no links. A move too refuses to replace a name that is there.
      Files.move(draft, file);
    }
  }

  // Random, not derived from the path: a new folder in an old one's place must not get its stack.
  private static String newName(Path folder) {
    String stem =
        String.valueOf(folder.getFileName())
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "-")
            .replaceAll("^-|-$", "");
    return (stem.isEmpty() ? "stack" : stem.substring(0, Math.min(stem.length(), LONGEST_STEM)))
        + "-"
        + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
  }

  private static CommandException unusable(Path file, IOException cause) {
    return new CommandException(
        "Cannot keep the stack's name in %s (%s). Name the stack with -stack=NAME or SUTLER_STACK."
            .formatted(file, cause),
        cause);
  }
}
