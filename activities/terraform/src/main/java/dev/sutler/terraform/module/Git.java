package dev.sutler.terraform.module;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.failure.RetryableException;
import dev.sutler.base.http.Urls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the installed git with an environment's settings and credentials. It never prompts. */
public final class Git {
  private static final Duration TIMEOUT = Duration.ofMinutes(10);
  private static final int NOT_FOUND = 127;

  /** Set inside a git hook, where they would aim every command at the user's own repository. */
  private static final Set<String> OF_ANOTHER_REPOSITORY =
      Set.of(
          "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR");

  private final Map<String, String> environment;

  private final List<GitLogin> logins;

  /** A git for one repository, whose URL may have a login. */
  public Git(Map<String, String> environment, String url) {
    this.environment = Map.copyOf(environment);
    this.logins = GitLogin.of(url);
  }

  /** The repository's URL, as it is to be given to {@link #run}. */
  public String url() {
    return logins.get(0).url();
  }

  /**
   * Runs git in a folder whose parent can be written to, and returns what it printed.
   *
   * @throws NonRetryableException with git's own words, less any credentials, if it fails
   */
  public String run(Path folder, String... arguments) throws IOException {
    for (GitLogin login : logins.subList(0, logins.size() - 1)) {
      try {
        return run(login, folder, arguments);
      } catch (NonRetryableException e) {
        // The last login's failure is the one to tell of.
      }
    }
    return run(logins.get(logins.size() - 1), folder, arguments);
  }

  private String run(GitLogin login, Path folder, String... arguments) throws IOException {
    Path said = Files.createTempFile(folder.getParent(), ".git-output", null);
    // Java would look for git on its own PATH, and not on the environment's.
    ProcessBuilder builder =
        new ProcessBuilder(
                Stream.of(List.of("/usr/bin/env", "git"), login.options(), List.of(arguments))
                    .flatMap(List::stream)
                    .toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(said.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder.environment().putAll(login.environment());
    builder.environment().keySet().removeAll(OF_ANOTHER_REPOSITORY);
    builder.environment().put("GIT_TERMINAL_PROMPT", "0");
    Process git = null;
    try {
      git = builder.start();
      git.getOutputStream().close();
      if (!git.waitFor(TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
        throw new NonRetryableException("git took over ten minutes.");
      }
      String output = new String(Files.readAllBytes(said), UTF_8).strip();
      if (git.exitValue() != 0) {
        throw new NonRetryableException(
            git.exitValue() == NOT_FOUND
                ? "git is not on the PATH. Install it."
                : Urls.redact(output));
      }
      return output;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RetryableException("The worker is stopping.");
    } finally {
      if (git != null && git.isAlive()) {
        git.descendants().forEach(ProcessHandle::destroyForcibly);
        git.destroyForcibly();
      }
      Files.delete(said);
    }
  }
}
