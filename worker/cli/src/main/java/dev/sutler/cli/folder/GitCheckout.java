package dev.sutler.cli.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.terraform.backend.BackendArguments;
import dev.sutler.terraform.module.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.lib.Config;

/**
 * A folder within a git repository, known by what its clones have in common with it: a remote, a
 * first commit, or the path that they were cloned from. Each is kept as a digest, with the folder's
 * path in the repository.
 *
 * @param top the working tree
 * @param common the repository, which linked worktrees share
 * @param subfolder empty for the top
 */
record GitCheckout(Path top, Path common, Path subfolder) {
  private static final Pattern URL =
      Pattern.compile("[\\w+.-]+://(?:[^/]*@)?(\\[[^]]*]|[^/:]+)(?::\\d*)?/+([^?#]*).*");
  private static final Pattern SCP_LIKE = Pattern.compile("(?:[^/]*@)?([^/:]+):/*(.*)");

  /** The checkout that has the folder, if one does. */
  public static Optional<GitCheckout> around(Path folder) {
    try {
      Path real = folder.toRealPath();
      for (Path top = real; top != null; top = top.getParent()) {
        if (Files.exists(top.resolve(".git"))) {
          return Optional.of(new GitCheckout(top, commonFolder(top), top.relativize(real)));
        }
      }
      return Optional.empty();
    } catch (IOException goneOrClosed) {
      return Optional.empty();
    }
  }

  /**
   * The keys by which it finds the other checkouts of its folder.
   *
   * @param scratch a folder whose parent can be written to
   */
  Set<String> keysOfOthers(Map<String, String> environment, Path scratch) {
    List<String> names = new ArrayList<>(remotes());
    names.addAll(firstCommits(environment, scratch));
    if (!common.startsWith(top)) {
      names.add(pathName(common));
    }
    Set<String> keys = new TreeSet<>();
    names.forEach(name -> keys.add(BackendArguments.digest(name, subfolder)));
    return keys;
  }

  /** The keys by which others find it. Its own path is not looked for: that may be a new one's. */
  public Set<String> keys(Map<String, String> environment, Path scratch) {
    Set<String> keys = new TreeSet<>(keysOfOthers(environment, scratch));
    keys.add(BackendArguments.digest(pathName(common), subfolder));
    return keys;
  }

  private static Path commonFolder(Path top) throws IOException {
    Path git = top.resolve(".git");
    if (Files.isRegularFile(git)) {
      git = top.resolve(Files.readString(git).strip().replaceFirst("^gitdir:\\s*", ""));
    }
    Path pointer = git.resolve("commondir");
    return (Files.exists(pointer) ? git.resolve(Files.readString(pointer).strip()) : git)
        .normalize();
  }

  // Read without git, which a CI image may lack, and which refuses another user's checkout.
  private List<String> remotes() {
    Config config = new Config();
    try {
      config.fromText(new String(Files.readAllBytes(common.resolve("config")), UTF_8));
    } catch (IOException | ConfigInvalidException e) {
      return List.of();
    }
    return config.getSubsections("remote").stream()
        .flatMap(remote -> Stream.of(config.getStringList("remote", remote, "url")))
        .map(this::remoteName)
        .toList();
  }

  /** The same over SSH and HTTPS, with any login and port. */
  private String remoteName(String url) {
    if (!url.startsWith("file://")) {
      for (Pattern form : List.of(URL, SCP_LIKE)) {
        Matcher parts = form.matcher(url);
        if (parts.matches()) {
          return withoutSuffix(parts.group(1) + "/" + parts.group(2)).toLowerCase(Locale.ROOT);
        }
      }
    }
    return pathName(top.resolve(url.replaceFirst("^file://", "")));
  }

  private static String pathName(Path repository) {
    try {
      return withoutSuffix(repository.toRealPath().toString());
    } catch (IOException gone) {
      return withoutSuffix(repository.normalize().toString());
    }
  }

  private static String withoutSuffix(String name) {
    return name.replaceFirst("/?(\\.git)?/*$", "");
  }

  private List<String> firstCommits(Map<String, String> environment, Path scratch) {
    try {
      return new Git(environment, "")
          .run(
              scratch,
              "-C",
              top.toString(),
              "rev-list",
              "--max-parents=0",
              "--first-parent",
              "HEAD",
              "--")
          .lines()
          .filter(line -> line.matches("\\p{XDigit}{40,64}"))
          .toList();
    } catch (IOException | NonRetryableException noGitOrNoCommit) {
      return List.of();
    }
  }
}
