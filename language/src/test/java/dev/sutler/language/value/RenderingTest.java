package dev.sutler.language.value;

import static dev.sutler.language.eval.Expressions.evaluate;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RenderingTest {
  @Test
  void indentsNestedValuesAndShowsLinesAsAHeredoc() {
    assertThat(Rendering.console(evaluate("{ hosts = tolist([\"a\"]), note = \"one\\nEOT\" }")))
        .isEqualTo(
            """
        {
          "hosts" = tolist([
            "a",
          ])
          "note" = <<-EOT_
          one
          EOT
          EOT_
        }""");
  }

  @Test
  void quotesTextThatCouldSteerATerminal() {
    assertThat(Rendering.console(Value.of("a\n\033[2J"))).isEqualTo("\"a\\n\\x1b[2J\"");
  }
}
