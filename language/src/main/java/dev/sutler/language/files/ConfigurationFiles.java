package dev.sutler.language.files;

import java.nio.file.Path;
import java.util.List;

/** Where a configuration is read from. Paths are relative to its root, with forward slashes. */
public interface ConfigurationFiles {
  static ConfigurationFiles inFolder(Path folder) {
    return new FolderFiles(folder);
  }

  /**
   * The names of the files directly in a directory, which is "" for the root.
   *
   * @throws DiagnosticsException if it cannot be read
   */
  List<String> list(String directory);

  /**
   * The text of a file.
   *
   * @throws DiagnosticsException if it cannot be read
   */
  String read(String path);
}
