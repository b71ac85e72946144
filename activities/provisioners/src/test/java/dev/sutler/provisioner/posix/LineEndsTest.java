package dev.sutler.provisioner.posix;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineEndsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "#!/bin/sh\r\necho a",
        "# it's saved on Windows\r\necho 'a'\r\n",
        "cat <<END\r\na\r\nEND\r\n",
        "set -e\necho a \\\r\n  b\r\necho c\r\n\necho d\r\n"
      })
  void mendsAScriptWhoseCommandsEndInCrlf(String script) {
    assertThat(LineEnds.normalized(script)).isEqualTo(script.replace("\r", ""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cat <<-'END' > a.ini\nit's\r\nb\r\nc\r\n\tEND\n",
        "echo 'a\r\nb\r\n' > a.ini\n",
        "echo \"a \\\" \r\nb\r\n\" > a.ini\n"
      })
  void keepsTheCrlfsOfData(String script) {
    assertThat(LineEnds.normalized(script)).isEqualTo(script);
  }
}
