package dev.sutler.terraform.module;

import dev.sutler.base.failure.NonRetryableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Clones a module's repository, with its submodules. */
final class GitPackage {
  private GitPackage() {}

  /**
   * Clones into a folder that does not exist, and returns the commit.
   *
   * @param commit takes the place of the source's ref
   */
  static String fetch(
      ModuleSource source, Optional<String> commit, Path folder, Map<String, String> environment)
      throws IOException {
    Optional<String> ref = commit.or(() -> source.parameter("ref"));
    if (ref.filter(name -> name.matches("(?s)[-+].*|.*[:\\s\\p{Cntrl}].*")).isPresent()) {
      throw new NonRetryableException("\"ref\" must name a branch, a tag or a commit.");
    }
    Optional<String> depth =
        source.parameter("depth").filter(count -> commit.isEmpty() && !count.equals("0"));
    if (depth.filter(count -> !count.matches("\\d{1,9}")).isPresent()) {
      throw new NonRetryableException("\"depth\" must be a number of commits, such as 1.");
    }
    String history = depth.map(count -> "--depth=" + count).orElse("--no-progress");
    Git git =
        new Git(
            withKey(source, folder.resolveSibling("key"), environment),
            source.urlWithout(Set.of("ref", "depth", "sshkey")));
    Files.createDirectory(folder);
    git.run(folder, "clone", "--quiet", "--origin=origin", history, "--", git.url(), ".");
    if (ref.isPresent()) {
      try {
        git.run(folder, "checkout", "--quiet", ref.get(), "--");
      } catch (NonRetryableException notCloned) {
        // A shallow clone has one branch, and no clone has refs such as those of pull requests.
        git.run(folder, "fetch", "--quiet", history, "origin", ref.get());
        git.run(folder, "checkout", "--quiet", "FETCH_HEAD", "--");
      }
    }
    if (Files.exists(folder.resolve(".gitmodules"))) {
      git.run(folder, "submodule", "--quiet", "update", "--init", "--recursive");
    }
    return git.run(folder, "rev-parse", "HEAD");
  }

  private static Map<String, String> withKey(
      ModuleSource source, Path file, Map<String, String> environment) throws IOException {
    Optional<String> key = source.parameter("sshkey");
    if (key.isEmpty()) {
      return environment;
    }
    Files.createFile(
        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try {
      Files.write(file, Base64.getMimeDecoder().decode(key.get()));
    } catch (IllegalArgumentException e) {
      throw new NonRetryableException("\"sshkey\" must be a private key in Base64.", e);
    }
    Map<String, String> extended = new TreeMap<>(environment);
    extended.put("SUTLER_MODULE_KEY", file.toString());
    extended.put(
        "GIT_SSH_COMMAND",
        environment.getOrDefault("GIT_SSH_COMMAND", "ssh") + " -i \"$SUTLER_MODULE_KEY\"");
    return extended;
  }
}
