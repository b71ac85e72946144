package dev.sutler.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "ap, apply approve",
    "state p, pull push",
    "apply -auto, -auto-approve",
    "-chdir=site destroy -skip, -skip-destroy-hooks"
  })
  void bashCompletesCommandsAndFlags(String typed, String offered) throws Exception {
    User user = new User(folder, Map.of());
    user.write("completion", user.run("completion").out());
    String tab =
        """
        source completion
        COMP_LINE="sutler $0" COMP_WORDS=(sutler $0) COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        $(complete -p sutler | grep -o '_[a-z_]*') 2>/dev/null
        echo "${COMPREPLY[@]}"
        """;

    Process bash = new ProcessBuilder("bash", "-c", tab, typed).directory(folder.toFile()).start();

    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8).strip().split(" +"))
        .containsExactlyInAnyOrder(offered.split(" "));
  }
}
