package dev.sutler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.cli.User.Ended;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that answer questions about a configuration, with no server. */
class ConsoleTest {
  private User user;

  @BeforeEach
  void makeUser(@TempDir Path folder) {
    user = new User(folder, Map.of("SUTLER_HOME", folder.resolve("home").toString()));
    user.write(
        "main.tf",
        """
        variable "size" { type = number }
        variable "key" {
          default   = "hunter2"
          sensitive = true
        }
        locals { double = var.size * 2 }
        """);
  }

  @Test
  void printsTheLastResultOfPipedLines() {
    assertThat(user.answer("1\r\nmax(local.double, 1)\r\n", "console -var size=4"))
        .isEqualTo(new Ended(0, "8\n", ""));
  }

  @Test
  void hidesSecretsAndLeavesAnUnsetVariableUnknown() {
    assertThat(user.answer("[var.key, local.double]", "console").out())
        .isEqualTo("[\n  (sensitive value),\n  (known after apply),\n]\n");
  }

  @Test
  void readsTheOutputsOfModules() {
    user.write("call.tf", "module \"m\" { source = \"./m\" }");
    user.write("m/main.tf", "output \"o\" { value = 7 }");

    assertThat(user.answer("module.m.o", "console")).isEqualTo(new Ended(0, "7\n", ""));
  }

  @Test
  void showsTypes() {
    assertThat(user.answer("type({ a = [1], b = toset([\"\"]), c = null })", "console").out())
        .isEqualTo(
            """
            object({
                a: tuple([
                    number,
                ]),
                b: set(string),
                c: dynamic,
            })
            """);
  }

  @Test
  void endsAtTheFirstMistakenLine() {
    Ended ended = user.answer("1\nlocal.duoble\n2\n", "console");

    assertThat(ended.status()).isOne();
    assertThat(ended.out()).isEmpty();
    assertThat(ended.err()).contains("<console>:2:1", "Did you mean \"double\"?");
  }

  @Test
  void validateGivesAFindingsPlaceInBytesAndItsLine() throws IOException {
    user.write("a.tf", "output \"a\" { value = var.é }\n");

    JsonNode finding =
        new ObjectMapper().readTree(user.run("validate -json").out()).at("/diagnostics/0");

    assertThat(finding.at("/range/end")).hasToString("{\"line\":1,\"column\":27,\"byte\":27}");
    assertThat(finding.at("/snippet/context").asText()).isEqualTo("output \"a\"");
    assertThat(finding.at("/snippet/highlight_end_offset").asInt()).isEqualTo(27);
  }

  @Test
  void validateShowsNoLineThatMayHoldASecret() {
    user.write("override.tf", "variable \"key\" { default = \"hunter3\" + }\n");

    assertThat(user.run("validate -json").out()).contains("override.tf").doesNotContain("hunter3");
  }
}
