package dev.sutler.activities.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Writes a file that only its owner can read, and that is on the disk whole or not at all. */
final class WholeFile {

  private WholeFile() {}

  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Replaces the file, or what it links to. One that is replaced keeps its owner. */
  static void write(Path file, Content content) throws IOException {
    boolean replacing = Files.exists(file);
    Path target = replacing ? file.toRealPath() : file.toAbsolutePath();
    Path folder = requireNonNull(target.getParent());
    Path draft = Files.createTempFile(folder, ".sutler-", ".partial");
    try {
      try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        content.writeTo(Channels.newOutputStream(channel));
        channel.force(true);
      }
      if (replacing && !Files.getOwner(target).equals(Files.getOwner(draft))) {
        Files.setOwner(draft, Files.getOwner(target));
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      try (FileChannel names = FileChannel.open(folder)) {
        names.force(true);
      }
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
