package dev.sutler.runtime.source;

import dev.sutler.base.file.Folders;
import dev.sutler.language.config.Configuration;
import dev.sutler.schemas.PlainName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The worker's catalog, which is read without installing or running anything. */
public record CatalogFolder(Path path) {

  /** The names that a request may give, in order. */
  public List<String> names() throws IOException {
    return Folders.list(path).stream()
        .map(entry -> entry.getFileName().toString())
        .filter(this::has)
        .toList();
  }

  public boolean has(String name) {
    return PlainName.matches(name) && Files.isDirectory(path.resolve(name));
  }

  /**
   * The entry's configuration, without the modules that would have to be fetched.
   *
   * @throws DiagnosticsException with its mistakes
   */
  public Configuration load(String name) {
    return Configuration.loadLocal(path.resolve(name));
  }

  /** What a run of the entry as it is now would record as its revision. */
  public String digest(String name, Configuration configuration) throws IOException {
    SourceTree tree = SourceTree.around(path.resolve(name), configuration.snapshot());
    return CatalogDigest.of(tree.folder(), tree.entries(path).values(), configuration.snapshot());
  }
}
