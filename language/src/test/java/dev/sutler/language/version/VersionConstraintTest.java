package dev.sutler.language.version;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VersionConstraintTest {
  private static final List<Version> OFFERED =
      Stream.of("0.9.0", "1.2.0", "1.2.10", "1.2.9", "v1.10.0", "2.0.0-rc.2", "2.0.0-rc.10")
          .map(text -> Version.parse(text).orElseThrow())
          .toList();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "~> 1.2.0|1.2.10",
        "~> 1.2|v1.10.0",
        "1.2|1.2.0",
        "< 1.10, != 1.2.10|1.2.9",
        ">= 1|v1.10.0",
        "2.0.0-rc.2|2.0.0-rc.2",
        ">= 2.0.0-rc.1|none"
      })
  void picksTheNewestThatIsAllowed(String constraint, String expected) {
    Optional<Version> picked = VersionConstraint.parse(constraint).orElseThrow().newestOf(OFFERED);

    assertThat(picked.map(Version::text).orElse("none")).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "latest", ">= 1,", "^1.2", "1.x", ">= 1 < 2"})
  void rejectsWhatIsNoConstraint(String text) {
    assertThat(VersionConstraint.parse(text)).isEmpty();
  }
}
