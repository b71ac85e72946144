package dev.sutler.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TerminalTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  @ParameterizedTest
  @CsvSource({
    "true, true, TERM, xterm, true",
    "false, true, TERM, xterm, false",
    "true, false, TERM, xterm, false",
    "true, true, TERM, dumb, false",
    "true, true, NO_COLOR, 1, false"
  })
  void coloursOnlyATerminalThatWantsIt(
      boolean isTerminal, boolean allowed, String name, String value, boolean coloured) {
    terminal(isTerminal, allowed, Map.of(name, value)).line(TextStyle.GOOD, "done");

    assertThat(out.toString(UTF_8)).isEqualTo(coloured ? "\u001b[32mdone\u001b[0m\n" : "done\n");
  }

  @Test
  void aHostsOutputCannotSteerTheTerminal() {
    terminal(true, true, Map.of()).line("\u001b[31mred\u001b[0m\té\rover\u001b]0;title\u0007");

    assertThat(out.toString(UTF_8)).isEqualTo("red\té�over�]0;title�\n");
  }

  @Test
  void jsonMeansTheSameAndCannotSteerTheTerminal() {
    terminal(false, true, Map.of()).json("[\"\u009b2J\u202e\u007f\"]\n");

    assertThat(out.toString(UTF_8)).isEqualTo("[\"\\u009b2J\\u202e\\u007f\"]\n");
  }

  @Test
  void aPageKeepsItsColoursAndNoOtherControl() {
    terminal(true, true, Map.of()).page("\u001b[1ma\u001b[0m\u001b[2J\u202e");

    assertThat(out.toString(UTF_8)).isEqualTo("\u001b[1ma\u001b[0m\uFFFD[2J\uFFFD");
  }

  @Test
  void dataIsExactUnlessATerminalWouldObeyIt() {
    terminal(false, true, Map.of()).data("\u001b]");
    terminal(true, true, Map.of()).data("\u001b]");

    assertThat(out.toString(UTF_8)).isEqualTo("\u001b]\uFFFD]");
  }

  private Terminal terminal(boolean isTerminal, boolean allowed, Map<String, String> environment) {
    return new Terminal(
        new Invocation(
            List.of(),
            Path.of("/"),
            environment,
            InputStream.nullInputStream(),
            out,
            out,
            isTerminal,
            new Keyboard(),
            LogPosition.NONE),
        allowed);
  }
}
