package dev.sutler.runtime.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ProgressTextTest {

  @Test
  void endsACauseWithOneMark() {
    assertThat(ProgressText.sentence("exit code 7")).isEqualTo("exit code 7.");
    assertThat(ProgressText.sentence("Check the port.")).isEqualTo("Check the port.");
    assertThat(ProgressText.sentence("is the disk full?")).isEqualTo("is the disk full?");
  }
}
