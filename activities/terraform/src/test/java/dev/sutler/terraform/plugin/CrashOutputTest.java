package dev.sutler.terraform.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import org.junit.jupiter.api.Test;

class CrashOutputTest {
  @Test
  void aLineIsNotCutInsideASecretWhichWouldThenEscapeItsMask() {
    CrashOutput words = new CrashOutput();
    String line = "panic: " + "word ".repeat(77) + "hunter2-and-the-rest\n";

    words.drain(new ByteArrayInputStream(line.getBytes(UTF_8)));

    assertThat(words.quote()).contains("panic: word").endsWith("word ...");
  }
}
