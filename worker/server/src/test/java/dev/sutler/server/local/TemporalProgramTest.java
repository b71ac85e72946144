package dev.sutler.server.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The release site and the conda clients are fakes: a loopback server, and shell scripts. */
class TemporalProgramTest {
  private static final String INSTALLER =
      """
      PATH=/usr/bin:/bin
      mkdir -p "$4/bin" && echo "$*" >"$4/bin/temporal" && chmod +x "$4/bin/temporal"
      """;

  private final List<String> notices = new ArrayList<>();
  private TestHome user;

  @BeforeEach
  void makeHomeWithNoPrograms(@TempDir Path folder) throws IOException {
    user = new TestHome(folder);
    Files.deleteIfExists(user.programs().resolve("temporal"));
    user.environment().put("PATH", user.programs().toString());
  }

  @AfterEach
  void close() {
    user.close();
  }

  @Test
  void prefersTheOneOnPath() throws IOException {
    Path onPath = program("temporal", "");
    program("micromamba", INSTALLER);

    assertThat(obtain()).isEqualTo(onPath);
    assertThat(notices).isEmpty();
  }

  @Test
  void installsOnceWithTheFirstCondaClientThatWorks() throws IOException {
    program("micromamba", "exit 1");
    program("conda", INSTALLER);

    Path installed = obtain();

    assertThat(installed).content().contains("--channel conda-forge temporalio-cli=");
    assertThat(notices).anyMatch(notice -> notice.contains("micromamba did not install it"));
    notices.clear();
    assertThat(obtain()).isEqualTo(installed);
    assertThat(notices).isEmpty();
  }

  @Test
  void downloadsAReleaseThatMatchesItsChecksum() throws Exception {
    byte[] archive = archive("the program");
    publish(archive, archive);

    assertThat(obtain()).isExecutable().hasContent("the program");
  }

  @Test
  void discardsAReleaseThatDoesNotMatchItsChecksum() throws Exception {
    publish(archive("something else"), archive("the program"));

    assertThatThrownBy(this::obtain).hasMessageContaining("could not be installed");
    assertThat(notices).anyMatch(notice -> notice.contains("does not match its checksum"));
    assertThat(user.home().cache()).isEmptyDirectory();
  }

  @Test
  void takesNoReleaseWithoutAChecksum() throws IOException {
    user.releases().publish(TemporalRelease.archiveName(), archive("the program"));

    assertThatThrownBy(this::obtain).hasMessageContaining("could not be installed");
    assertThat(notices)
        .anyMatch(notice -> notice.contains("checksums.txt answered with the status 404"));
  }

  @Test
  void refusesAMirrorThatIsNoWebAddress() {
    user.environment().put(TemporalRelease.MIRROR, "releases");

    assertThatThrownBy(this::obtain).hasMessageStartingWith(TemporalRelease.MIRROR);
  }

  private Path obtain() {
    return new TemporalProgram(user.home(), user.environment(), notices::add).obtain();
  }

  private Path program(String name, String script) throws IOException {
    Path file = Files.writeString(user.programs().resolve(name), "#!/bin/sh\n" + script);
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }

  private void publish(byte[] served, byte[] checksummed) throws Exception {
    String sum = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(checksummed));
    String lines = "00  other.zip\n" + sum + "  " + TemporalRelease.archiveName() + "\n";
    user.releases().publish("checksums.txt", lines.getBytes(UTF_8));
    user.releases().publish(TemporalRelease.archiveName(), served);
  }

  private static byte[] archive(String program) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
      for (String name : List.of("LICENSE", "temporal")) {
        byte[] content = (name.equals("temporal") ? program : name).getBytes(UTF_8);
        TarArchiveEntry entry = new TarArchiveEntry(name);
        entry.setSize(content.length);
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }
}
