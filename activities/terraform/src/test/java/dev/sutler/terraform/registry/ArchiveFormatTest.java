package dev.sutler.terraform.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.base.archive.ArchiveFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchiveFormatTest {
  @TempDir Path folder;

  @Test
  void unpacksAZip() throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(folder.resolve("a.zip")))) {
      zip.putNextEntry(new ZipEntry("inner/a"));
      zip.write("text".getBytes(UTF_8));
    }

    ArchiveFormat.of("a.zip")
        .orElseThrow()
        .unpack(folder.resolve("a.zip"), folder.resolve("out"), 4);

    assertThat(folder.resolve("out/inner/a")).hasContent("text");
  }

  @Test
  void keepsALinkThatStaysInside() throws IOException {
    unpack("a", "text", "inner/b", "->../a");

    assertThat(folder.resolve("out/inner/b")).hasContent("text");
  }

  @ParameterizedTest
  @CsvSource({"../a,text", "a,->../b", "a,->/"})
  void refusesWhatLeadsOut(String name, String content) {
    assertThatThrownBy(() -> unpack(name, content)).hasMessageContaining("leads out");
    assertThat(folder.resolve("a")).doesNotExist();
  }

  @Test
  void refusesToExpandPastTheLimit() {
    assertThatThrownBy(() -> unpack("a", "x".repeat(60), "b", "x".repeat(60)))
        .hasMessageContaining("more than 100 bytes");
  }

  private void unpack(String... entries) throws IOException {
    ArchiveFormat.TAR.unpack(
        Files.write(folder.resolve("tar"), TestServer.tar(entries)), folder.resolve("out"), 100);
  }
}
