package dev.sutler.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MarkdownTest {

  @Test
  void textCannotLeaveItsSpan() {
    assertThat(Markdown.code("a` [b](c)\n# d")).isEqualTo("`a' [b](c)`");
  }

  @Test
  void textCannotLeaveItsBlock() {
    assertThat(Markdown.block("a\n```\r[b](c)")).isEqualTo("    a\n    ```\n    [b](c)");
  }
}
