package dev.sutler.language.function;

import dev.sutler.language.function.file.SlashPaths;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.ValueException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The files that functions see: relative to the run's folder, with {@code ~} for its home. */
record FileAccess(FunctionContext context) {

  @FunctionalInterface
  interface Reader<T> {
    T read(InputStream in) throws IOException;
  }

  String expandHome(String path) {
    if (!path.startsWith("~")) {
      return path;
    }
    if (!path.equals("~") && !path.startsWith("~/")) {
      throw new ValueException("only the current user's home can be named, as ~ or ~/");
    }
    return SlashPaths.clean(context.homeFolder() + path.substring(1));
  }

  String absolute(String path) {
    return SlashPaths.clean(path.startsWith("/") ? path : context.workingFolder() + "/" + path);
  }

  Path locate(String path) {
    Path named = resolve(context.workingFolder(), SlashPaths.clean(expandHome(path)));
    return context.folderCopy().map(copy -> copy.inCopy(named)).orElse(named);
  }

  static Path resolve(Path folder, String path) {
    try {
      return folder.resolve(path);
    } catch (InvalidPathException quotingThePath) {
      throw new ValueException("the path has a character that file names cannot have here");
    }
  }

  /** Locates a file that is read, now or later. */
  Path announce(String path) {
    Path file = locate(path);
    context.onRead().accept(file);
    return file;
  }

  <T> T read(String path, Reader<T> reader) {
    Path file = announce(path);
    if (Files.isDirectory(file)) {
      throw new ValueException("the path names a folder, not a file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return reader.read(in);
    } catch (IOException failure) {
      throw unreadable(failure);
    }
  }

  byte[] bytes(String path) {
    byte[] bytes = read(path, in -> in.readNBytes(Limits.STRING_LENGTH + 1));
    Limits.checkLength(bytes.length);
    return bytes;
  }

  String text(String path) {
    return EncodingFunctions.decode(bytes(path), StandardCharsets.UTF_8);
  }

  /** Says why without saying where, as the path may be secret. */
  static ValueException unreadable(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return new ValueException(
          "no file exists at this path. A file must be there before the run starts; take what a resource writes from that resource's attributes");
    }
    String reason =
        failure instanceof AccessDeniedException
            ? "permission denied"
            : failure instanceof FileSystemException system
                ? system.getReason()
                : failure.getMessage();
    return new ValueException("the path cannot be read: " + reason);
  }
}
