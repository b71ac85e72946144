package dev.sutler.language.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.language.block.ProvisionerConfig;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.JsonText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FileKindsTest {
  @Test
  void jsonStringsAreTemplatesOrCodeOrTextByTheirPlace() {
    Configuration configuration =
        load(
            "a.tf.json",
            """
            \uFEFF[{"//": "${",\r
              "variable": {"v": {"type": "list(object({a = optional(string)}))",
                                 "default": [{"a": "${text}"}]}},
              "locals": [{"n": -1.5e2}, {"keyed": {"k${1 + 1}": "${\\"\\u00e9\\"}\\n", "//": null}}]}]
            """);

    assertThat(JsonText.write(VariableValues.resolve(configuration, List.of()).values().get("v")))
        .isEqualTo("[{\"a\":\"${text}\"}]");
    assertThat(configuration.root().locals().values())
        .map(local -> json(local.expression()))
        .containsExactly("-150", "{\"//\":null,\"k2\":\"é\\n\"}");
  }

  @Test
  void jsonProvisionersKeepTheirOrder() {
    ResourceConfig resource =
        load(
                "a.tf.json",
                """
                {"resource": {"t": {"a": {"provisioner": [
                  {"file": {}}, {"local-exec": [{"when": "destroy"}, {}]}, {"file": {}}]}}}}
                """)
            .resources()
            .get(0);

    assertThat(resource.provisioners())
        .map(step -> step.type() + " " + step.when())
        .containsExactly("file CREATE", "local-exec DESTROY", "local-exec CREATE", "file CREATE");
  }

  @Test
  void mistakesInJsonArePlacedInTheFilePastEscapes() {
    assertThatThrownBy(
            () ->
                load(
                    "a.tf.json",
                    """
                    {"locals": {"a": "\\n\\u0041${1 +}",
                    "b": {"x": 1, "x": 2}, "b": 1},
                    "output": 3, "resource": {}}
                    """))
        .hasMessageContainingAll(
            "a.tf.json:1:32", "Key given twice", "set twice", "object expected", "needs a label");
  }

  @Test
  void anOverrideReplacesArgumentsAndBlocksAndMergesLifecycle() {
    ResourceConfig resource =
        load(
                "main.tf",
                """
                resource "t" "a" {
                  kept    = 1
                  changed = 1
                  disk {}
                  dynamic "disk" {}
                  net {}
                  lifecycle { prevent_destroy = true }
                  provisioner "file" {}
                }
                """,
                "a_override.tf",
                """
                resource "t" "a" {
                  changed = 2
                  disk {}
                  lifecycle { create_before_destroy = true }
                  provisioner "local-exec" {}
                }
                """,
                "override.tf.json",
                "{\"resource\": {\"t\": {\"a\": {\"changed\": 3}}}}")
            .resources()
            .get(0);

    assertThat(resource.body().attributes())
        .map(argument -> argument.name() + "=" + json(argument.expression()))
        .containsExactlyInAnyOrder("kept=1", "changed=3");
    assertThat(resource.body().blocks()).map(Block::type).containsExactly("net", "disk");
    assertThat(resource.lifecycle().preventDestroy()).isTrue();
    assertThat(resource.lifecycle().createBeforeDestroy()).isTrue();
    assertThat(resource.provisioners()).map(ProvisionerConfig::type).containsExactly("local-exec");
  }

  @Test
  void anOverrideReplacesSettingsOneByOne() {
    Configuration configuration =
        load(
            "main.tf",
            "terraform {\n required_version = \"< 1\"\n backend \"s3\" {}\n}",
            "override.tf",
            "terraform {\n required_version = \"> 1\"\n cloud {}\n}");

    assertThat(configuration.root().backend().orElseThrow().type()).isEqualTo("cloud");
  }

  @Test
  void refusesWhatCannotBeOverridden() {
    assertThatThrownBy(
            () ->
                load(
                    "main.tf",
                    "variable \"v\" {}\nresource \"t\" \"web\" {}",
                    "override.tf",
                    """
                    variable "v" {
                      validation {}
                    }
                    resource "t" "web" { depends_on = [t.b] }
                    resource "t" "wed" {}
                    locals { absent = 1 }
                    """))
        .hasMessageContainingAll(
            "\"validation\" has no place",
            "\"depends_on\" has no place",
            "Did you mean \"t.web\"?",
            "No local value \"absent\"");
  }

  @Test
  void aCommentDoesNotSwallowAFileWhoseLinesEndInCarriageReturns() {
    assertThatThrownBy(() -> load("main.tf", "# web\rresource \"t\" \"a\" {}\r"))
        .hasMessageContaining("not in CR alone");
  }

  private static String json(Expression expression) {
    return JsonText.write(Evaluator.constants().evaluate(expression));
  }

  private static Configuration load(String... namesAndTexts) {
    Map<String, String> files = new HashMap<>();
    for (int i = 0; i < namesAndTexts.length; i += 2) {
      files.put(namesAndTexts[i], namesAndTexts[i + 1]);
    }
    return Configuration.load(new ConfigurationSnapshot(files));
  }
}
