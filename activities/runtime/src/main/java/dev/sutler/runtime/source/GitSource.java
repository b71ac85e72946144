package dev.sutler.runtime.source;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.schemas.Source;
import dev.sutler.terraform.module.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Fetches one commit with the worker's own git, and so with its credentials for git. */
final class GitSource {

  private static final Pattern REF = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_./+@-]*");

  /** Each of these could make a URL that starts with a listed prefix mean another place. */
  private static final Pattern ESCAPE = Pattern.compile("\\.\\.|[%\\\\?#\\s\\p{Cntrl}]");

  private GitSource() {}

  /** Refuses a repository outside the prefixes. A prefix ends where a part of a path does. */
  static void admit(Source.Git source, List<String> prefixes) {
    String url = source.git();
    boolean listed =
        prefixes.stream()
            .anyMatch(
                prefix ->
                    url.equals(prefix)
                        || url.equals(prefix + ".git")
                        || url.startsWith(prefix.matches(".*[/:]") ? prefix : prefix + "/"));
    if (!listed || ESCAPE.matcher(url).find()) {
      throw new NonRetryableException(
          "This worker does not take \"source.git\" from there. SUTLER_GIT_PREFIXES lists where it does.");
    }
    if (source.ref() != null && !REF.matcher(source.ref()).matches()) {
      throw new NonRetryableException(
          "\"source.ref\" must be the name of a branch or a tag, or a commit's full id.");
    }
  }

  /** Checks the ref out in an empty folder, and returns its commit. */
  static String fetch(Git git, String ref, Path folder) throws IOException {
    try {
      git.run(folder, "init", "--quiet");
      git.run(
          folder,
          "-c",
          "http.followRedirects=false",
          "fetch",
          "--quiet",
          "--depth=1",
          "--",
          git.url(),
          ref);
      git.run(folder, "checkout", "--quiet", "FETCH_HEAD");
      refuseLinksOutOf(folder.toRealPath());
      return git.run(folder, "rev-parse", "HEAD");
    } catch (NonRetryableException e) {
      throw new NonRetryableException("\"source.git\" cannot be fetched: " + e.getMessage(), e);
    }
  }

  /** A source's links are followed when it is copied, and these would bring the worker's files. */
  private static void refuseLinksOutOf(Path root) throws IOException {
    try (Stream<Path> entries = Files.walk(root)) {
      for (Path link : entries.filter(Files::isSymbolicLink).filter(Files::exists).toList()) {
        if (!link.toRealPath().startsWith(root)) {
          throw new NonRetryableException(
              "its link %s leads out of the repository. Remove it, or commit the file itself."
                  .formatted(root.relativize(link)));
        }
      }
    }
  }
}
