package dev.sutler.terraform.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.planner.TestStack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanRenderingTest {
  private static final String TEXT =
      """
      variable "v" { default = "a" }
      variable "token" { sensitive = true }
      resource "terraform_data" "web" {
        count            = 1
        input            = { list = [1, var.v], same = true, token = var.token }
        triggers_replace = var.v
        provisioner "local-exec" {
          command = "${var.v == "b" ? "fail" : "up"} ${count.index}"
          retry {}
        }
        provisioner "local-exec" {
          when    = destroy
          command = "echo ${var.token}"
        }
      }
      output "v" { value = var.v }
      """;

  private TestStack stack;

  @BeforeEach
  void applyOnce(@TempDir Path folder) {
    stack = new TestStack(folder).configure(TEXT).set("token", "s3cret");
    stack.apply();
  }

  @Test
  void aPlanShowsAttributesHooksAndStepsButNoSecret() {
    String id = stack.state().instances().get(0).id();
    assertThat(
            PlanText.render(stack.set("v", "b").plan(), WorkspaceId.defaultOf("web"), false)
                .replace(id, "ID"))
        .isEqualTo(
            """
            Sutler will do the following:

              # terraform_data.web[0] must be replaced
            -/+ resource "terraform_data" "web" {
                  ~ id               = "ID" -> (known after apply)
                  ~ input            = {
                      ~ list  = [
                            1,
                          ~ "a" -> "b",
                        ]
                        # (2 unchanged attributes hidden)
                    }
                  ~ output           = {
                      - list  = [
                          - 1,
                          - "a",
                        ]
                      - same  = true
                      - token = (sensitive value)
                    } -> (known after apply)
                  ~ triggers_replace = "a" -> "b" # forces replacement

                    # Destroy hooks:
                    #   1. local-exec: echo ${var.token}

                    # Steps:
                    #   1. local-exec: ${...} ${count.index} (up to 3 attempts)
                }

            Plan: 1 to add, 0 to change, 1 to destroy.

            Changes to Outputs:
              ~ v = "a" -> "b"
            """);
  }

  @Test
  void aPlanSaysWhyAnInstanceIsTaintedAndOffersARepair() {
    stack.set("v", "b").apply();
    assertThat(PlanText.render(stack.plan(), WorkspaceId.defaultOf("web"), false))
        .contains("step 1, local-exec, failed", "sutler repair -stack=web -workspace=default")
        .doesNotContain("\u001b");
    assertThat(
            StateJson.render(stack.state())
                .at("/values/root_module/resources/0/tainted")
                .asBoolean())
        .isTrue();
  }

  @Test
  void aStateHidesSecretsAndSpellsOutControlCharacters() {
    stack.set("v", "one\n\u001b[2J").apply();
    assertThat(StateText.render(stack.state(), false))
        .contains("token = (sensitive value)", "\\u001b[2J")
        .doesNotContain("s3cret", "\u001b");
  }

  @Test
  void aSecretStaysHiddenWhereAnotherInstanceCopiesIt() {
    stack.write(
        "copy.tf",
        "resource \"terraform_data\" \"copy\" { input = terraform_data.web[0].output.token }");
    assertThat(PlanText.render(stack.plan(), WorkspaceId.defaultOf("web"), false))
        .contains("(sensitive value)")
        .doesNotContain("s3cret");
  }

  @Test
  void jsonDescribesTheConfigurationAndThePriorState() {
    JsonNode json = stack.json();
    assertThat(json.at("/variables/v/value").asText()).isEqualTo("a");
    assertThat(json.at("/prior_state/values/root_module/resources/0/address").asText())
        .isEqualTo("terraform_data.web[0]");
    JsonNode resource = json.at("/configuration/root_module/resources/0");
    assertThat(resource.at("/count_expression")).hasToString("{\"constant_value\":1}");
    assertThat(resource.at("/expressions/input/references"))
        .hasToString("[\"var.v\",\"var.token\"]");
  }

  @Test
  void jsonFollowsTerraformsFormat() throws IOException {
    ObjectMapper json = new ObjectMapper();
    JsonNode change = stack.set("v", "b").json().at("/resource_changes/0");
    assertThat(change.at("/index").asInt(-1)).isZero();
    assertThat(change.at("/action_reason").asText()).isEqualTo("replace_because_cannot_update");
    ObjectNode detail =
        ((ObjectNode) change.at("/change")).without(List.of("before", "before_sensitive"));
    assertThat(json.readTree(detail.toString()))
        .isEqualTo(
            json.readTree(
                """
                {"actions": ["delete", "create"],
                 "after": {"input": {"list": [1, "b"], "same": true, "token": "s3cret"}, "triggers_replace": "b"},
                 "after_unknown": {"id": true, "input": {"list": [false, false]}, "output": true},
                 "after_sensitive": {"input": {"list": [false, false], "token": true}, "output": {}},
                 "replace_paths": [["triggers_replace"]]}
                """));
    assertThat(StateJson.outputs(stack.state().outputs()))
        .isEqualTo(
            json.readTree(
                "{\"v\": {\"sensitive\": false, \"type\": \"string\", \"value\": \"a\"}}"));
  }
}
