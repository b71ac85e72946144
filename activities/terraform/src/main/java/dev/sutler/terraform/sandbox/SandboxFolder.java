package dev.sutler.terraform.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.file.AtomicFiles;
import dev.sutler.base.file.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** The files of one sandbox, through which its server and the worker talk. */
public record SandboxFolder(Path path) {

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

  void write(Path file, String text) throws IOException {
    AtomicFiles.writePrivate(file, out -> out.write(text.getBytes(UTF_8)));
  }

  public void delete() throws IOException {
    Folders.delete(path);
  }
}
