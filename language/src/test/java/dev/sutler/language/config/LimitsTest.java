package dev.sutler.language.config;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.language.eval.Expressions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The limits of docs/reference/limits.md that lie in the language. Those that take seconds to reach
 * are in the stress run.
 */
class LimitsTest {
  @Test
  void refusesAFileThatIsTooLarge(@TempDir Path folder) throws IOException {
    Files.write(folder.resolve("main.tf"), new byte[(32 << 20) + 1]);

    assertThatThrownBy(() -> Configuration.load(folder)).hasMessageContaining("32 MiB");
  }

  @Test
  void refusesModulesThatNestTooDeep() {
    Map<String, String> files = new HashMap<>();
    for (int depth = 0; depth <= 51; depth++) {
      files.put("a/".repeat(depth) + "main.tf", "module \"a\" { source = \"./a\" }");
    }

    assertThatThrownBy(() -> Configuration.load(new ConfigurationSnapshot(files)))
        .hasMessageContaining("Too many modules");
  }

  @Test
  void refusesTooManyModuleCalls() {
    String calls =
        IntStream.rangeClosed(0, 10_000)
            .mapToObj("module \"m%d\" { source = \"./a\" }\n"::formatted)
            .collect(Collectors.joining());
    var files = new ConfigurationSnapshot(Map.of("main.tf", calls, "a/main.tf", ""));

    assertThatThrownBy(() -> Configuration.load(files)).hasMessageContaining("Too many modules");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          join(format("%100000s", ""), range(1000))                                | characters in a string
          setproduct(range(1000), range(1000), range(3))                           | elements in a collection

          jsondecode(join("", concat([for i in range(301) : "["], [for i in range(301) : "]"]))) | nest
          """)
  void refusesAValueThatIsTooLarge(String expression, String limit) {
    assertThatThrownBy(() -> Expressions.evaluate(expression)).hasMessageContaining(limit);
  }
}
