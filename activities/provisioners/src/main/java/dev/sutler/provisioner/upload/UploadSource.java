package dev.sutler.provisioner.upload;

import dev.sutler.provisioner.attempt.BadStepException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * A file, folder or link on the worker that is to be uploaded. Failing to read it is the step's
 * fault, and is kept apart from failing to send it, which is the connection's.
 *
 * @param executeBits the part of its mode that is kept, and only for a program
 * @param linkTarget empty unless it is a link
 */
public record UploadSource(
    Path path, boolean folder, long size, int executeBits, String linkTarget, LongConsumer meter) {

  /** Takes a file's content piece by piece. */
  public interface Pieces {
    void accept(byte[] piece) throws IOException;
  }

  private static final Path EMPTY_FILE = Path.of("/dev/null");
  private static final int PIECE = 64 * 1024;

  public static UploadSource at(Path path, LinkOption... options) throws BadStepException {
    try {
      PosixFileAttributes found = Files.readAttributes(path, PosixFileAttributes.class, options);
      if (found.isOther() && !path.equals(EMPTY_FILE)) {
        throw new BadStepException(path + " is not a file, a folder or a link");
      }
      Set<PosixFilePermission> granted = found.permissions();
      int executeBits =
          (granted.contains(PosixFilePermission.OWNER_EXECUTE) ? 0100 : 0)
              | (granted.contains(PosixFilePermission.GROUP_EXECUTE) ? 0010 : 0)
              | (granted.contains(PosixFilePermission.OTHERS_EXECUTE) ? 0001 : 0);
      String target = found.isSymbolicLink() ? Files.readSymbolicLink(path).toString() : "";
      boolean program = executeBits != 0 && found.isRegularFile() && isProgram(path);
      return new UploadSource(
          path, found.isDirectory(), found.size(), program ? executeBits : 0, target, bytes -> {});
    } catch (IOException e) {
      throw BadStepException.unreadable(path, e);
    }
  }

  /** Some file systems call every file executable, and some tools run a file that is. */
  private static boolean isProgram(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(4), StandardCharsets.ISO_8859_1);
      return start.startsWith("#!") || start.equals("\177ELF");
    }
  }

  /** The same, with the meter told of each piece that is read of it or of what is in it. */
  UploadSource metered(LongConsumer by) {
    return new UploadSource(path, folder, size, executeBits, linkTarget, by);
  }

  /**
   * The length of all its files. What cannot be listed counts as empty, and fails when it is sent.
   */
  long totalSize() {
    try {
      return folder
          ? children().stream().mapToLong(UploadSource::totalSize).sum()
          : link() ? 0 : size;
    } catch (BadStepException e) {
      return 0;
    }
  }

  public boolean link() {
    return !linkTarget.isEmpty();
  }

  /** What a link leads to, under the link's name; anything else is itself. */
  public UploadSource followed() throws BadStepException {
    return link() ? at(path).metered(meter) : this;
  }

  /** A folder's entries by name. A link stays one unless it leads to another folder. */
  public List<UploadSource> children() throws BadStepException {
    List<UploadSource> children = new ArrayList<>();
    try (Stream<Path> listing = Files.list(path)) {
      for (Path child : listing.sorted().toList()) {
        if (child.getFileName().toString().indexOf('\uFFFD') >= 0) {
          throw new BadStepException(
              "the name of " + child + " is not valid in the worker's locale");
        }
        UploadSource entry = at(child, LinkOption.NOFOLLOW_LINKS).metered(meter);
        children.add(entry.link() && leadsToAnotherFolder(child) ? entry.followed() : entry);
      }
    } catch (IOException | UncheckedIOException e) {
      throw BadStepException.unreadable(path, e);
    }
    return children;
  }

  /** Not to one that holds the link or the way to it, as the upload would then have no end. */
  private boolean leadsToAnotherFolder(Path link) throws IOException {
    if (!Files.isDirectory(link)) {
      return false;
    }
    Path target = link.toRealPath();
    for (Path way = path; way != null; way = way.getParent()) {
      if (way.toRealPath().startsWith(target)) {
        return false;
      }
    }
    return true;
  }

  /** Hands over exactly {@link #size} bytes, or fails before the last of them. */
  public void read(Pieces pieces) throws BadStepException, IOException {
    try (InputStream in = open()) {
      long left = size;
      do {
        int wanted = (int) Math.min(left, PIECE);
        left -= wanted;
        // One byte more is asked for at the end, to notice a file that has grown.
        byte[] piece = readPiece(in, left == 0 ? wanted + 1 : wanted);
        if (piece.length != wanted) {
          throw new BadStepException(path + " changed while it was being uploaded");
        }
        pieces.accept(piece);
        meter.accept(piece.length);
      } while (left > 0);
    }
  }

  private InputStream open() throws BadStepException {
    try {
      return Files.newInputStream(path);
    } catch (IOException e) {
      throw BadStepException.unreadable(path, e);
    }
  }

  private byte[] readPiece(InputStream in, int length) throws BadStepException {
    try {
      byte[] piece = new byte[length];
      int count = in.readNBytes(piece, 0, length);
      return count == length ? piece : Arrays.copyOf(piece, count);
    } catch (IOException e) {
      throw BadStepException.unreadable(path, e);
    }
  }
}
