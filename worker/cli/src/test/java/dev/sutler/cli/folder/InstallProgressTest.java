package dev.sutler.cli.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.cli.terminal.Invocation;
import dev.sutler.cli.terminal.Keyboard;
import dev.sutler.cli.terminal.LogPosition;
import dev.sutler.cli.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InstallProgressTest {
  @Test
  void drawsABarOnlyWhenItChangesAndClearsItBeforeALine() {
    assertThat(shown(true, 4_000_000))
        .isEqualTo("\r\u001b[K[============            ] 2 of 4 MB\r\u001b[KInstalled.\n");
  }

  @Test
  void movesAPieceWhenTheSizeIsUnknown() {
    assertThat(shown(true, -1)).contains("[  ====                  ] 2 MB");
  }

  @Test
  void printsOnlyLinesElsewhere() {
    assertThat(shown(false, 4_000_000)).isEqualTo("Installed.\n");
  }

  private static String shown(boolean isTerminal, long total) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Invocation invocation =
        new Invocation(
            List.of(),
            Path.of("/"),
            Map.of(),
            InputStream.nullInputStream(),
            out,
            out,
            isTerminal,
            new Keyboard(),
            LogPosition.NONE);
    try (InstallProgress progress =
        new InstallProgress(new Terminal(invocation, true), isTerminal)) {
      progress.downloading("acme/demo 1.0.0", 2_000_000, total);
      progress.downloading("acme/demo 1.0.0", 2_000_001, total);
      progress.notice("Installed.");
    }
    return out.toString(UTF_8);
  }
}
