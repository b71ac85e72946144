package dev.sutler.terraform.module;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.archive.ArchiveFormat;
import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.http.DownloadResponse;
import dev.sutler.base.http.Downloads;
import dev.sutler.base.http.Urls;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.jgit.transport.NetRC;

/** Puts the package that a source names on the disk. */
final class ModulePackages {
  static final String POINTER = "X-Terraform-Get";

  private static final long LARGEST_ARCHIVE = 1L << 30;
  private static final long LARGEST_UNPACKED = 2L << 30;
  private static final int MOST_POINTERS = 10;
  private static final Pattern META = Pattern.compile("(?i)<meta\\s[^<>]{0,8192}+>");
  private static final Pattern META_NAME =
      Pattern.compile("(?i)\\sname\\s*+=\\s*+[\"']?terraform-get\\b");
  private static final Pattern META_CONTENT =
      Pattern.compile("(?i)\\scontent\\s*+=\\s*+[\"']([^\"']*+)");

  private final Map<String, String> environment;
  private final Downloads downloads;

  /**
   * What came of a fetch.
   *
   * @param subfolder where the module is, by its source and by those that it was pointed to
   */
  record Fetched(String subfolder, Optional<String> commit) {}

  ModulePackages(Map<String, String> environment, Downloads downloads) {
    this.environment = environment;
    this.downloads = downloads;
  }

  /** The source that a server has named in its answer. */
  static ModuleSource pointedTo(DownloadResponse reply, String location) {
    if (location.isBlank()) {
      throw new NonRetryableException(
          reply
              + ", but did not say where the module is. If the URL is an archive's, add a parameter such as archive=zip.");
    }
    boolean relative = location.matches("\\.{0,2}/.*");
    // Resolving would fold the double slash that sets a subfolder apart.
    String marked = location.replaceFirst("(?<=[^:])//", "/%2F");
    ModuleSource source =
        SourceSyntax.parse(
            relative
                ? Urls.resolve(reply.url(), marked).toString().replaceFirst("/%2F", "//")
                : location);
    if (source.kind() == ModuleSource.Kind.REGISTRY) {
      throw new NonRetryableException(
          reply + ", and named a registry's module where a package's URL belongs.");
    }
    return source;
  }

  /** Fetches into a folder that does not exist. Scratch files are left beside it. */
  Fetched fetch(ModuleSource first, Optional<String> commit, Path folder) throws IOException {
    ModuleSource source = first;
    String subfolder = first.subfolder();
    for (int hop = 0; source.kind() == ModuleSource.Kind.HTTP && format(source).isEmpty(); hop++) {
      if (hop == MOST_POINTERS) {
        throw new NonRetryableException(
            "The servers point from one URL to the next more than ten times.");
      }
      source = follow(source);
      subfolder = SourceSyntax.join(source.subfolder(), subfolder);
    }
    if (source.kind() == ModuleSource.Kind.GIT) {
      return new Fetched(
          subfolder, Optional.of(GitPackage.fetch(source, commit, folder, environment)));
    }
    Optional<ArchiveFormat> format = format(source);
    if (format.isPresent()) {
      unpack(source, format.get(), folder);
    } else if (Files.isDirectory(pathOf(source))) {
      Files.createSymbolicLink(folder, pathOf(source));
    } else {
      throw new NonRetryableException("There is no folder %s.".formatted(pathOf(source)));
    }
    return new Fetched(subfolder, Optional.empty());
  }

  private ModuleSource follow(ModuleSource source) {
    String url = source.urlWithout(Set.of("archive"));
    DownloadResponse reply =
        downloads
            .get(
                withLogin(url + (url.contains("?") ? "&" : "?") + "terraform-get=1"),
                Optional.empty())
            .orRefuse();
    return pointedTo(reply, reply.header(POINTER).orElseGet(() -> pointerIn(reply.body())));
  }

  private static String pointerIn(String page) {
    return META.matcher(page)
        .results()
        .filter(tag -> META_NAME.matcher(tag.group()).find())
        .flatMap(tag -> META_CONTENT.matcher(tag.group()).results())
        .map(content -> content.group(1).replace("&amp;", "&"))
        .findFirst()
        .orElse("");
  }

  private void unpack(ModuleSource source, ArchiveFormat format, Path folder) throws IOException {
    Optional<ArchiveChecksum> checksum = source.parameter("checksum").map(ArchiveChecksum::parse);
    Path archive =
        source.kind() == ModuleSource.Kind.FILE ? pathOf(source) : folder.resolveSibling("archive");
    if (source.kind() == ModuleSource.Kind.HTTP) {
      downloads.save(
          withLogin(source.urlWithout(Set.of("archive", "checksum"))),
          Optional.empty(),
          archive,
          LARGEST_ARCHIVE,
          (received, total) -> {});
    } else if (!Files.isRegularFile(archive)) {
      throw new NonRetryableException("There is no file %s.".formatted(archive));
    }
    if (checksum.isPresent()) {
      checksum.get().verify(archive);
    }
    format.unpack(archive, folder, LARGEST_UNPACKED);
  }

  /** Adds the user and the password that {@code ~/.netrc} has for the host. */
  private URI withLogin(String text) {
    URI url = Urls.parse(text);
    String file = environment.containsKey("HOME") ? environment.get("HOME") + "/.netrc" : "";
    Path netrc = Path.of(environment.getOrDefault("NETRC", file));
    NetRC.NetRCEntry entry =
        url.getUserInfo() == null && url.getHost() != null && Files.isRegularFile(netrc)
            ? new NetRC(netrc.toFile()).getEntry(url.getHost())
            : null;
    if (entry == null) {
      return url;
    }
    String user =
        URLEncoder.encode(entry.login + ":" + new String(entry.password), UTF_8)
            .replace("+", "%20");
    return Urls.parse(text.replaceFirst("://", "://" + user + "@"));
  }

  private static Optional<ArchiveFormat> format(ModuleSource source) {
    Optional<String> named = source.parameter("archive");
    if (named.isEmpty() || named.get().equals("false")) {
      return ArchiveFormat.of(source.location()).filter(format -> named.isEmpty());
    }
    return Optional.of(
        ArchiveFormat.of(named.get())
            .orElseThrow(
                () ->
                    new NonRetryableException(
                        "Sutler does not support archive=%s. Use zip, tar, tar.gz, tar.bz2 or tar.xz."
                            .formatted(named.get()))));
  }

  private static Path pathOf(ModuleSource source) {
    return Path.of(Urls.parse(source.location()).getPath());
  }
}
