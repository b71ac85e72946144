package dev.sutler.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FooterTest {
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

  @Test
  void noticesGoAboveTheFooterWhoseTextCannotSteerTheTerminal() {
    Terminal terminal = terminal("xterm");
    String drawn = "<[?7l\na\uFFFD[2J b<[?7h\r<[1A";

    terminal.redraw(
        () -> terminal.line("one"), () -> List.of(new Footer.Line(null, "a\u001b[2J\nb")));
    terminal.notice("two");
    terminal.redraw(() -> {}, List::of);
    terminal.line("three");

    assertThat(screen.toString(UTF_8).replace('\u001b', '<'))
        .isEqualTo("one\n" + drawn + "\r<[Jtwo\n" + drawn + "\r<[Jthree\n");
  }

  @Test
  void aDumbTerminalHasNone() {
    assertThat(terminal("dumb").canRedraw()).isFalse();
    assertThat(terminal("xterm").canRedraw()).isTrue();
  }

  private Terminal terminal(String kind) {
    return new Terminal(
        new Invocation(
            List.of(),
            Path.of("/"),
            Map.of("TERM", kind),
            InputStream.nullInputStream(),
            screen,
            screen,
            true,
            new Keyboard(),
            LogPosition.NONE),
        false);
  }
}
