package dev.sutler.cli.progress;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class JsonMessagesTest {
  @Test
  void eachInstanceThatFailedIsADiagnosticOfItsOwn() {
    String error =
        """
        a.b[0]: Step 1 failed.
        The end of its output:
          one

          c.d: two

        module.m["x y"].a.c: Step 2 failed.""";

    assertThat(JsonMessages.diagnostics("error", error, Instant.EPOCH))
        .map(message -> message.at("/diagnostic/summary").asText())
        .containsExactly("a.b[0]: Step 1 failed.", "module.m[\"x y\"].a.c: Step 2 failed.");
  }
}
