package dev.sutler.base.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;

/** File operations whose results other processes see whole or not at all. */
public final class AtomicFiles {
  private AtomicFiles() {}

  /** What a file is to hold. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** An unused name from which a rename leads to {@code target}. */
  public static Path draftOf(Path target) throws IOException {
    Path draft = target.resolveSibling("." + UUID.randomUUID() + ".partial");
    Path folder = Objects.requireNonNull(draft.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    return draft;
  }

  public static void write(Path file, String text) throws IOException {
    write(file, text.getBytes(UTF_8));
  }

  /** Replaces the file, or a link of that name. The umask decides who can read it. */
  public static void write(Path file, byte[] content) throws IOException {
    Path draft = draftOf(file);
    try {
      Files.move(Files.write(draft, content), file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /**
   * Replaces the file, or what it links to, by one that only its owner can read and that survives a
   * loss of power. One that is replaced keeps its owner.
   */
  public static void writePrivate(Path file, Content content) throws IOException {
    Path target = followed(file);
    Path folder = Objects.requireNonNull(target.getParent());
    Path draft = Files.createTempFile(folder, ".sutler-", ".partial");
    try {
      try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        content.writeTo(Channels.newOutputStream(channel));
        channel.force(true);
      }
      if (Files.exists(target) && !Files.getOwner(target).equals(Files.getOwner(draft))) {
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

  /** What the file links to, or the file itself. */
  public static Path followed(Path file) throws IOException {
    return Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
  }

  /** Gives a filled folder its name, unless another process has been quicker. */
  public static void publish(Path draft, Path target) throws IOException {
    try {
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (FileSystemException e) {
      if (!Files.isDirectory(target)) {
        throw e;
      }
    }
  }

  /** Puts a link in the place of whatever is there. */
  public static void link(Path place, Path target) throws IOException {
    Path draft = Files.createSymbolicLink(draftOf(place), target);
    try {
      if (Files.isDirectory(place, LinkOption.NOFOLLOW_LINKS)) {
        withdraw(place);
      }
      Files.move(draft, place, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Removes a folder so that nobody finds a part of it. */
  public static void withdraw(Path folder) throws IOException {
    Path aside = draftOf(folder);
    try {
      Folders.delete(Files.move(folder, aside, StandardCopyOption.ATOMIC_MOVE));
    } catch (NoSuchFileException e) {
      // Another process has removed it.
    }
  }
}
