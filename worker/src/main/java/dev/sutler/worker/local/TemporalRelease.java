package dev.sutler.worker.local;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.sutler.activities.state.Digest;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Temporal's own release of its program: an archive for each platform, and their checksums. */
final class TemporalRelease {
  static final String MIRROR = "SUTLER_TEMPORAL_RELEASES_URL";

  private static final String OFFICIAL = "https://github.com/temporalio/cli/releases/download";
  private static final Pattern WEB_ADDRESS =
      Pattern.compile("https?://[A-Za-z0-9.-]+(:\\d{1,5})?(/[\\w./~-]*)?");
  private static final int CONNECT_LIMIT_MILLIS = 10_000;
  private static final int SILENCE_LIMIT_MILLIS = 60_000;
  private static final int CHECKSUMS_LIMIT_BYTES = 1 << 20;

  private final URI folder;

  private TemporalRelease(URI folder) {
    this.folder = folder;
  }

  static TemporalRelease of(Map<String, String> environment) {
    String mirror = environment.getOrDefault(MIRROR, "").strip();
    String releases = mirror.isEmpty() ? OFFICIAL : mirror.replaceFirst("/+$", "");
    if (!WEB_ADDRESS.matcher(releases).matches()) {
      throw new LocalStackException(
          MIRROR + " must be a plain http or https address, as is " + OFFICIAL + ".");
    }
    return new TemporalRelease(URI.create(releases + "/v" + TemporalProgram.VERSION + "/"));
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
    String expected = publishedChecksum();
    Path archive = Files.createTempFile(into, "download-", ".tar.gz");
    try {
      MessageDigest digest = Digest.sha256();
      try (InputStream body = new DigestInputStream(open(archiveName()), digest)) {
        Files.copy(body, archive, REPLACE_EXISTING);
      }
      if (!HexFormat.of().formatHex(digest.digest()).equalsIgnoreCase(expected)) {
        throw new IOException(archiveName() + " does not match its checksum, so it was discarded");
      }
      return unpack(archive, into.resolve("temporal.draft"));
    } finally {
      Files.deleteIfExists(archive);
    }
  }

  private String publishedChecksum() throws IOException {
    try (InputStream body = open("checksums.txt")) {
      return new String(body.readNBytes(CHECKSUMS_LIMIT_BYTES), StandardCharsets.UTF_8)
          .lines()
          .map(line -> line.strip().split("\\s+\\*?", -1))
          .filter(fields -> fields.length == 2 && fields[1].equals(archiveName()))
          .map(fields -> fields[0])
          .findFirst()
          .orElseThrow(() -> new IOException("the release has no checksum for " + archiveName()));
    }
  }

  private static Path unpack(Path archive, Path program) throws IOException {
    try (InputStream file = Files.newInputStream(archive);
        TarArchiveInputStream tar = new TarArchiveInputStream(new GZIPInputStream(file))) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (entry.isFile() && entry.getName().equals("temporal")) {
          Files.copy(tar, program, REPLACE_EXISTING);
          return Files.setPosixFilePermissions(
              program, PosixFilePermissions.fromString("rwx------"));
        }
      }
    }
    throw new IOException(archiveName() + " holds no program named temporal");
  }

  // Not HttpClient, which has no limit on a body that stalls.
  private InputStream open(String name) throws IOException {
    URI address = folder.resolve(name);
    HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection();
    connection.setConnectTimeout(CONNECT_LIMIT_MILLIS);
    connection.setReadTimeout(SILENCE_LIMIT_MILLIS);
    int status;
    try {
      status = connection.getResponseCode();
    } catch (IOException e) {
      throw new IOException("cannot reach " + address + " (" + e.getMessage() + ")", e);
    }
    if (status != HttpURLConnection.HTTP_OK) {
      connection.disconnect();
      throw new IOException(address + " answered with status " + status);
    }
    return connection.getInputStream();
  }
}
