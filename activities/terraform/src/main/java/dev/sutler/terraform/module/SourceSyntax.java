package dev.sutler.terraform.module;

import static java.util.Objects.requireNonNullElse;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.http.Urls;
import dev.sutler.terraform.module.ModuleSource.Kind;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the ways in which a module's source can be written. */
final class SourceSyntax {
  private static final Pattern PARTS =
      Pattern.compile(
          "(?:(?<method>[A-Za-z0-9]++)::)?(?<location>(?:[\\w+]++://)?+[^?]*?)(?://(?<subfolder>[^?]*+))?(?:\\?(?<query>.*+))?");
  private static final Pattern REGISTRY =
      Pattern.compile(
          "(?:(?<host>[^/@:.]++\\.[^/@:]++(?::\\d++)?)/)?(?<name>\\p{Alnum}[\\w-]*+/\\p{Alnum}[\\w-]*+/[a-z0-9]++)");
  private static final Pattern HOSTED =
      Pattern.compile("((?:github\\.com|bitbucket\\.org)/[^/]++/[^/]+?)(?:\\.git)?(?:/(.*+))?");
  private static final Pattern SCP = Pattern.compile("(\\w[\\w.-]*+@[^:/]++):/?(.++)");
  private static final Pattern URL = Pattern.compile("([\\w+]++)://.++");

  private SourceSyntax() {}

  /**
   * The source, or a {@link NonRetryableException} if it is malformed or of a kind that is not
   * supported.
   */
  static ModuleSource parse(String text) {
    Matcher parts = PARTS.matcher(text);
    if (!parts.matches() || text.chars().anyMatch(Character::isISOControl)) {
      throw malformed();
    }
    String method = requireNonNullElse(parts.group("method"), "");
    String location = parts.group("location");
    String subfolder = requireNonNullElse(parts.group("subfolder"), "");
    String query = requireNonNullElse(parts.group("query"), "");

    Matcher hosted = HOSTED.matcher(location);
    Matcher scp = SCP.matcher(location);
    Matcher registry = REGISTRY.matcher(location);
    if (hosted.matches()) {
      location = "https://" + hosted.group(1) + ".git";
      subfolder = join(requireNonNullElse(hosted.group(2), ""), subfolder);
      method = method.isEmpty() ? "git" : method;
    } else if (scp.matches() && !location.contains("://")) {
      location = "ssh://" + scp.group(1) + "/" + scp.group(2);
    } else if (location.startsWith("/")) {
      location = "file://" + location.replace("%", "%25");
    } else if (location.matches("[^/]*\\.(amazonaws|googleapis)\\.com/.*")
        && !location.contains("://")) {
      throw unsupported(location.contains(".amazonaws.com/") ? "s3" : "gcs");
    } else if (method.isEmpty() && query.isEmpty() && registry.matches()) {
      String host =
          registry.group("host") == null ? "" : Urls.hostKey(registry.group("host")) + "/";
      return new ModuleSource(
          Kind.REGISTRY, host + registry.group("name"), join(subfolder, ""), "");
    }
    return new ModuleSource(kind(method, location), location, join(subfolder, ""), query);
  }

  /** The second folder within the first, in its shortest form. Neither may leave the package. */
  static String join(String outer, String inner) {
    Path joined = Path.of(".", outer, inner).normalize();
    if (joined.startsWith("..")) {
      throw new NonRetryableException(
          "The folder after \"//\" leads out of the package. Take out its \"..\".");
    }
    return joined.toString();
  }

  private static Kind kind(String method, String location) {
    Matcher url = URL.matcher(location);
    String scheme = url.matches() ? url.group(1) : "";
    String chosen = method.isEmpty() ? scheme : method;
    if (chosen.matches("git|ssh") && scheme.matches("git|ssh|git\\+ssh|https?|file")) {
      return Kind.GIT;
    } else if (chosen.matches("https?") && scheme.matches("https?")) {
      return Kind.HTTP;
    } else if (chosen.equals("file") && scheme.equals("file")) {
      return Kind.FILE;
    }
    throw chosen.matches("|git|ssh|https?|file") ? malformed() : unsupported(chosen);
  }

  private static NonRetryableException unsupported(String method) {
    return new NonRetryableException(
        "Sutler does not support %s:: sources. Serve the module from git, an HTTP archive or a registry."
            .formatted(method));
  }

  private static NonRetryableException malformed() {
    return new NonRetryableException(
        "The source is not a module's address. Write a path that starts with \"./\" or \"../\", NAMESPACE/NAME/SYSTEM for a registry, or a URL such as git::https://example.com/network.git.");
  }
}
