package dev.sutler.language.files;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.parser.SourceText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A configuration on disk. */
record FolderFiles(Path root) implements ConfigurationFiles {
  @Override
  public List<String> list(String directory) {
    Path folder = root.resolve(directory);
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> !Files.isDirectory(entry))
          .map(entry -> entry.getFileName().toString())
          .toList();
    } catch (IOException e) {
      throw unreadable(folder.toString(), e);
    }
  }

  @Override
  public String read(String path) {
    try (InputStream in = Files.newInputStream(root.resolve(path))) {
      return SourceText.decode(path, in.readNBytes(SourceText.MAX_BYTES + 1));
    } catch (IOException e) {
      throw unreadable(path, e);
    }
  }

  private static DiagnosticsException unreadable(String path, IOException cause) {
    DiagnosticsException failure =
        DiagnosticsException.error("unreadable-file", "Cannot read " + path, explain(cause), null);
    failure.addSuppressed(cause);
    return failure;
  }

  private static String explain(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "It does not exist, or is a link to something that does not. Check the path.";
    }
    if (cause instanceof NotDirectoryException) {
      return "It is not a folder. Name the folder that holds the .tf files.";
    }
    return cause instanceof AccessDeniedException
        ? "Permission was denied. Check its owner and mode."
        : "The system says: " + cause.getMessage();
  }
}
