package dev.sutler.runtime.source;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.schemas.PlainName;
import dev.sutler.schemas.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Which sources a worker takes. A configuration is code that runs on the worker, so reaching
 * Temporal must not be enough to bring one's own.
 *
 * @param catalog holds a folder for each name that a request may give
 * @param gitPrefixes the beginnings of the repository URLs that are taken
 * @param takesFiles whether a request may carry its configuration's text
 */
public record SourcePolicy(Path catalog, List<String> gitPrefixes, boolean takesFiles) {

  public SourcePolicy {
    gitPrefixes = List.copyOf(gitPrefixes);
  }

  /** Refuses a source that this worker does not take. */
  public void admit(Source source) {
    if (source instanceof Source.Catalog entry && !Files.isDirectory(folderOf(entry))) {
      throw new NonRetryableException(
          "The catalog has no \"%s\". Put its configuration in %s on the worker."
              .formatted(entry.catalog(), folderOf(entry)));
    } else if (source instanceof Source.Git git) {
      GitSource.admit(git, gitPrefixes);
    } else if (source instanceof Source.Inline && !takesFiles) {
      throw new NonRetryableException(
          "This worker does not take \"source.files\". SUTLER_ALLOW_FILES=true would let it.");
    }
  }

  Path folderOf(Source.Catalog entry) {
    return catalog.resolve(PlainName.require("source.catalog", entry.catalog()));
  }
}
