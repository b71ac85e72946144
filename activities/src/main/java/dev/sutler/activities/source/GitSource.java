package dev.sutler.activities.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.activities.journal.NotNow;
import dev.sutler.activities.journal.Refusal;
import dev.sutler.schemas.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Fetches one commit with the worker's own git, and so with its credentials for git. */
final class GitSource {

  private static final Duration PATIENCE = Duration.ofMinutes(10);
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
      throw new Refusal(
          "This worker does not take \"source.git\" from there. SUTLER_GIT_PREFIXES lists where it does.");
    }
    if (source.ref() != null && !REF.matcher(source.ref()).matches()) {
      throw new Refusal(
          "\"source.ref\" must be the name of a branch or a tag, or a commit's full id.");
    }
  }

  /** Checks the ref out in an empty folder, and returns its commit. */
  static String fetch(String url, String ref, Path folder) throws IOException {
    git(folder, "init", "--quiet");
    git(
        folder,
        "-c",
        "http.followRedirects=false",
        "fetch",
        "--quiet",
        "--depth=1",
        "--",
        url,
        ref);
    git(folder, "checkout", "--quiet", "FETCH_HEAD");
    return git(folder, "rev-parse", "HEAD");
  }

  private static String git(Path folder, String... arguments) throws IOException {
    Path said = Files.createTempFile(folder.getParent(), ".git-output", null);
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(said.toFile());
    builder.environment().put("GIT_TERMINAL_PROMPT", "0");
    Process git = null;
    try {
      git = builder.start();
      git.getOutputStream().close();
      boolean ended = git.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
      String output = new String(Files.readAllBytes(said), UTF_8).strip();
      if (!ended || git.exitValue() != 0) {
        throw new Refusal(
            "\"source.git\" cannot be fetched: " + (ended ? output : "git took over ten minutes."));
      }
      return output;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new NotNow("The worker is stopping.");
    } finally {
      if (git != null) {
        git.destroyForcibly();
      }
      Files.delete(said);
    }
  }
}
