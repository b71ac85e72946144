package dev.sutler.activities.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WordingTest {

  @Test
  void endsACauseWithOneMark() {
    assertThat(Wording.sentence("exit code 7")).isEqualTo("exit code 7.");
    assertThat(Wording.sentence("Check the port.")).isEqualTo("Check the port.");
    assertThat(Wording.sentence("is the disk full?")).isEqualTo("is the disk full?");
  }
}
