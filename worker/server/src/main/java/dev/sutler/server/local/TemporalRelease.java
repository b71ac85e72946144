package dev.sutler.server.local;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.sutler.base.archive.ArchiveFormat;
import dev.sutler.base.digest.Sha256;
import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.failure.RetryableException;
import dev.sutler.base.file.Folders;
import dev.sutler.base.http.Downloads;
import dev.sutler.base.http.NetworkSettingException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Temporal's own release of its program: an archive for each platform, and their checksums. */
final class TemporalRelease {
  static final String MIRROR = "SUTLER_TEMPORAL_RELEASES_URL";

  private static final String OFFICIAL = "https://github.com/temporalio/cli/releases/download";
  private static final Pattern WEB_ADDRESS =
      Pattern.compile("https?://[A-Za-z0-9.-]+(:\\d{1,5})?(/[\\w./~-]*)?");
  private static final long LARGEST = 2L << 30;

  private final URI folder;
  private final Downloads downloads;

  private TemporalRelease(URI folder, Map<String, String> environment) {
    this.folder = folder;
    this.downloads = new Downloads(environment);
  }

  static TemporalRelease of(Map<String, String> environment) {
    String mirror = environment.getOrDefault(MIRROR, "").strip();
    String releases = mirror.isEmpty() ? OFFICIAL : mirror.replaceFirst("/+$", "");
    if (!WEB_ADDRESS.matcher(releases).matches()) {
      throw new LocalStackException(
          MIRROR + " must be a plain http or https address, as is " + OFFICIAL + ".");
    }
    return new TemporalRelease(
        URI.create(releases + "/v" + TemporalProgram.VERSION + "/"), environment);
  }

  static String archiveName() {
    String system = System.getProperty("os.name").startsWith("Mac") ? "darwin" : "linux";
    String processor =
        System.getProperty("os.arch").replace("x86_64", "amd64").replace("aarch64", "arm64");
    return "temporal_cli_%s_%s_%s.tar.gz".formatted(TemporalProgram.VERSION, system, processor);
  }

  String host() {
    return folder.getAuthority();
  }

  /** Returns the program as a new file in the folder. Nothing is unpacked before it is verified. */
  Path download(Path into) throws IOException {
    Path scratch = Files.createTempDirectory(into, "download-");
    try {
      String expected = publishedChecksum();
      Path archive = scratch.resolve(archiveName());
      downloads.save(
          folder.resolve(archiveName()),
          Optional.empty(),
          archive,
          LARGEST,
          (received, total) -> {});
      if (!Sha256.of(archive).equalsIgnoreCase(expected)) {
        throw new IOException(archiveName() + " does not match its checksum, so it was discarded");
      }
      ArchiveFormat.TAR_GZIP.unpack(archive, scratch.resolve("files"), LARGEST);
      Path program = scratch.resolve("files/temporal");
      if (!Files.isRegularFile(program, NOFOLLOW_LINKS)) {
        throw new IOException(archiveName() + " holds no program named temporal");
      }
      Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
      return Files.move(program, into.resolve("temporal.draft"), REPLACE_EXISTING);
    } catch (NonRetryableException | RetryableException e) {
      if (e.getCause() instanceof NetworkSettingException) {
        throw new LocalStackException(String.valueOf(e.getMessage()), e);
      }
      throw new IOException(e.getMessage(), e);
    } finally {
      Folders.delete(scratch);
    }
  }

  private String publishedChecksum() throws IOException {
    return downloads
        .get(folder.resolve("checksums.txt"), Optional.empty())
        .orRefuse()
        .body()
        .lines()
        .map(line -> line.strip().split("\\s+\\*?", -1))
        .filter(fields -> fields.length == 2 && fields[1].equals(archiveName()))
        .map(fields -> fields[0])
        .findFirst()
        .orElseThrow(() -> new IOException("the release has no checksum for " + archiveName()));
  }
}
