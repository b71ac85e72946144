package dev.sutler.subscribers.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryAfterTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          120                               | 120
          1.5                               | 2
          99999999999999999999999           | 86400
          Wed, 02 Jan 2030 03:04:35 GMT     | 30
          Wednesday, 02-Jan-30 03:04:35 GMT | 30
          Wed Jan  2 03:04:35 2030          | 30
          Tue, 01 Jan 2030 03:04:35 GMT     | 0
          -1                                | 0
          soon                              | 0
          """)
  void readsSecondsAndDates(String header, long seconds) {
    assertThat(RetryAfter.parse(header, Instant.parse("2030-01-02T03:04:05Z"))).hasSeconds(seconds);
  }
}
