package dev.sutler.language.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.eval.Expressions;
import dev.sutler.language.function.FunctionContext.Phase;
import dev.sutler.language.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContextFunctionsTest {
  @TempDir Path folder;

  @BeforeEach
  void writeFiles() throws IOException {
    Files.createDirectories(folder.resolve("site/css"));
    Files.createDirectories(folder.resolve("home"));
    Files.writeString(folder.resolve("home/key"), "mine");
    Files.writeString(folder.resolve("site/index.html"), "abc");
    Files.writeString(folder.resolve("site/css/main.css"), "");
    Files.write(folder.resolve("site/logo.bin"), new byte[] {-1, 0});
    Files.writeString(
        folder.resolve("hosts.tftpl"),
        "\ufeff%{ for h in hosts ~}\r\n${upper(h)}\r\n%{ endfor ~}\r\n");
    Files.writeString(folder.resolve("loop.tftpl"), "${templatefile(\"loop.tftpl\", {})}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      file("site/css/../index.html")                         | "abc"
      file("~/key")                                          | "mine"
      filebase64("site/logo.bin")                            | "/wA="
      filemd5("site/index.html")                             | "900150983cd24fb0d6963f7d28e17f72"
      [fileexists("site/index.html"), fileexists("none")]    | [true, false]
      fileset("site", "*")                                   | ["index.html", "logo.bin"]
      fileset("site", "**/*.{css,html}")                     | ["css/main.css", "index.html"]
      fileset("site/css", "../[h-j]*")                       | ["../index.html"]
      fileset("none", "**")                                  | []
      abspath("home") == pathexpand("~")                     | true
      templatefile("hosts.tftpl", { hosts = ["a", "b"] })    | "A\\r\\nB\\r\\n"
      templatefile("hosts.tftpl", { hosts = [sensitive("a")] }) | (sensitive value)
      plantimestamp()                                        | "2030-01-02T03:04:05Z"
      [timestamp(), uuid()]                                  | [(known after apply), (known after apply)]
      """)
  void seesTheRunsOwnFolderHomeAndClock(String source, String expected) {
    assertThat(evaluate(source, Phase.PLAN)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      file("none")                                | No file exists at this path
      file("site")                                | names a folder
      file("site/logo.bin")                       | not UTF-8 text
      fileset("site", "{a")                       | never closed
      templatefile("hosts.tftpl", { host = 1 })   | hosts.tftpl:1:13
      templatefile("loop.tftpl", {})              | cannot render another template
      """)
  void explainsWhatCannotBeRead(String source, String explanation) {
    assertThatThrownBy(() -> evaluate(source, Phase.PLAN))
        .isInstanceOf(DiagnosticsException.class)
        .hasMessageContaining(explanation);
  }

  @Test
  void timestampAndUuidAreKnownWhenApplying() {
    assertThat(evaluate("timestamp()", Phase.APPLY).asString()).matches("[\\d-]{10}T[\\d:]{8}Z");
    assertThat(evaluate("uuid() == uuid()", Phase.APPLY)).isEqualTo(Value.of(false));
  }

  private Value evaluate(String source, Phase phase) {
    return Expressions.evaluator(folder, phase).evaluate(Expressions.parse(source));
  }
}
