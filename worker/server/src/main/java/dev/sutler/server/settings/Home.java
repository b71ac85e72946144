package dev.sutler.server.settings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;

/** The folder {@code SUTLER_HOME} and the places in it. None exists before {@link #create()}. */
public record Home(Path root) {
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rwx------");

  /** The SQLite database that holds state, runs and the outbox. */
  public Path storeFile() {
    return root.resolve("store.db");
  }

  /** The key that encrypts values in the store. */
  public Path keyFile() {
    return root.resolve("store.key");
  }

  /** One folder for each configuration that a request may name as its source. */
  public Path catalog() {
    return root.resolve("catalog");
  }

  /** One file for each secret that a request may name. */
  public Path secrets() {
    return root.resolve("secrets");
  }

  /** The stacks' own working folders. */
  public Path work() {
    return root.resolve("work");
  }

  /** The claims, logs and exit statuses of local-exec attempts. */
  public Path attempts() {
    return root.resolve("attempts");
  }

  /** One folder for each {@code sutler_sandbox} host. */
  public Path sandboxes() {
    return root.resolve("sandboxes");
  }

  /** What the local stack's processes print. */
  public Path logs() {
    return root.resolve("logs");
  }

  /** The local stack's ports, process ids, Temporal database and Kafka log. */
  public Path localStack() {
    return root.resolve("local-stack");
  }

  /** Programs that Sutler has installed for itself. */
  public Path cache() {
    return root.resolve("cache");
  }

  /**
   * Makes whichever folders are missing, and closes the home to everyone but its owner.
   *
   * @throws SettingsException if that cannot be done
   */
  public Home create() {
    try {
      Files.createDirectories(root.toAbsolutePath().getParent());
      if (!Files.isDirectory(root)) {
        Files.createDirectories(root, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
      }
      Files.setPosixFilePermissions(root, OWNER_ONLY);
      for (Path folder :
          List.of(catalog(), secrets(), work(), attempts(), sandboxes(), logs(), localStack())) {
        Files.createDirectories(folder);
      }
      return this;
    } catch (IOException e) {
      throw new SettingsException(
          "SUTLER_HOME is %s, which cannot be used as a private folder (%s: %s). Set it to a folder of your own."
              .formatted(root, e.getClass().getSimpleName(), e.getMessage()),
          e);
    }
  }
}
