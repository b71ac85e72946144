package dev.sutler.activities.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;

/** The files of one sandbox, through which its server and the worker talk. */
record SandboxFolder(Path path) {

  Path home() {
    return path.resolve("home");
  }

  /** The public half of the one key that may log in. It is read at each login. */
  Path authorizedKey() {
    return path.resolve("authorized_key");
  }

  Path hostKey() {
    return path.resolve("host_key");
  }

  Path publicHostKey() {
    return path.resolve("host_key.pub");
  }

  /** The port, which is kept from the first start on. */
  Path port() {
    return path.resolve("port");
  }

  /** Written once the server listens. */
  Path ready() {
    return path.resolve("ready");
  }

  /** Locked for as long as the server lives. */
  Path lock() {
    return path.resolve("lock");
  }

  Path log() {
    return path.resolve("server.log");
  }

  void create() throws IOException {
    Files.createDirectories(
        home(), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  /** Writes an owner-only file so that no reader sees half of it. */
  void write(Path file, String text) throws IOException {
    Path draft = Files.writeString(Files.createTempFile(path, "draft", ""), text);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  void delete() throws IOException {
    delete(path);
  }

  /** Steps may leave read-only folders, and links to things that are not the sandbox's. */
  private static void delete(Path entry) throws IOException {
    try {
      if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
        Files.setPosixFilePermissions(entry, PosixFilePermissions.fromString("rwx------"));
        try (Stream<Path> children = Files.list(entry)) {
          for (Path child : children.toList()) {
            delete(child);
          }
        }
      }
      Files.delete(entry);
    } catch (NoSuchFileException e) {
      // Gone is what was asked for.
    }
  }
}
