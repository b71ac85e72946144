package dev.sutler.language.value;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeapTest {
  @ParameterizedTest
  @CsvSource({"64, 10", "494, 10", "512, 10", "800, 10", "910, 20", "990, 20", "4096, 80"})
  void aLimitGrowsWithEachHalfGigabyte(long megabytes, long limit) {
    assertThat(Heap.scaled(10, megabytes << 20)).isEqualTo(limit);
  }
}
