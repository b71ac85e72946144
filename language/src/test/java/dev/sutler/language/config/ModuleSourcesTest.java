package dev.sutler.language.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModuleSourcesTest {
  private static final String DECLARATIONS =
      """
      variable "plain" { default = "a" }
      variable "pick" {
        const = true
        validation {
          condition     = var.pick != "forbidden"
          error_message = "Not that one."
        }
      }
      locals {
        both = { known = "./a", unknown = var.plain, later = provider::aws::arn_parse("") }
        loop = local.loop
      }
      """;

  private final List<String> fetched = new ArrayList<>();

  private static ConstInputs picking(String text) {
    return ConstInputs.of(List.of(new VariableInput.Flag("pick", text)), Path.of("/"), Map.of());
  }

  private Configuration load(String arguments, ConstInputs inputs) {
    return Configuration.load(
        new ConfigurationSnapshot(
            Map.of(
                "main.tf",
                DECLARATIONS + "module \"m\" {\n" + arguments + "\n}",
                "relay/main.tf",
                "variable \"to\" { const = true }\nmodule \"n\" { source = \"../${var.to}\" }")),
        request -> {
          fetched.add(request.source() + " " + request.version().orElse("any"));
          return ".terraform/modules/" + request.key();
        },
        inputs);
  }

  private static List<String> folders(Configuration configuration) {
    return configuration.modules().stream().skip(1).map(ModuleConfig::directory).toList();
  }

  @Test
  void fetchesTheVersionThatAVariableGives() {
    load("source = lower(\"A/B/C\")\nversion = \"~> ${var.pick}\"", picking("1.2"));
    load("source = \"a/b/c\"\nversion = var.pick == \"\" ? null : var.pick", picking(""));
    assertThat(fetched).containsExactly("a/b/c ~> 1.2", "a/b/c any");
  }

  @Test
  void needsNoValueThatTheSourceDoesNotUse() {
    assertThat(folders(load("source = local.both.known", ConstInputs.none(Path.of("/")))))
        .containsExactly("a");
  }

  @Test
  void asksForAMissingValue() {
    ConstInputs inputs = ConstInputs.none(Path.of("/")).asking(variable -> Optional.of("b"));
    assertThat(folders(load("source = \"${path.module}/${var.pick}\"", inputs)))
        .containsExactly("b");
  }

  @Test
  void aSnapshotLoadsTheSameModulesAndRefusesAnotherValue() throws IOException {
    ObjectMapper json = new ObjectMapper();
    Configuration first = load("source = \"./relay\"\ncount = 2\nto = var.pick", picking("b"));
    Configuration again =
        Configuration.load(
            json.readValue(json.writeValueAsString(first.snapshot()), ConfigurationSnapshot.class));

    assertThat(folders(again)).containsExactly("relay", "b");
    assertThat(again.callOf(ModulePath.ROOT.child("m").child("n")).source().address())
        .isEqualTo("../b");
    assertThat(VariableValues.resolve(again, picking("b").variables()).values())
        .containsEntry("pick", Value.of("b"));
    assertThatThrownBy(() -> VariableValues.resolve(again, picking("c").variables()))
        .hasMessageContaining("The modules were chosen with another value");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          var.plain           | const = true
          local.both.unknown  | const = true
          terraform.workspace | const = true
          module.other.path   | const = true
          sensitive("a/b/c")  | It is sensitive
          local.loop          | depends on itself
          var.missing         | There is no var.missing
          "a/b/${var.pick}"   | Not that one.
          lower("")           | Empty module source
          """)
  void fetchesNothingFromASourceThatCannotBeUsed(String source, String complaint) {
    assertThatThrownBy(() -> load("source = " + source, picking("forbidden")))
        .hasMessageContaining(complaint);
    assertThat(fetched).isEmpty();
  }
}
