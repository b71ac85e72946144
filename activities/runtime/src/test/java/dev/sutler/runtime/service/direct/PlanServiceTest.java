package dev.sutler.runtime.service.direct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.language.value.Value;
import dev.sutler.runtime.RuntimeFixture;
import dev.sutler.runtime.run.RunCloser;
import dev.sutler.runtime.run.RunPlanner;
import dev.sutler.runtime.service.ApiToken;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.PlanService;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.table.Documents;
import dev.sutler.schemas.Approval;
import dev.sutler.schemas.Json;
import dev.sutler.schemas.Role;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.Source;
import dev.sutler.terraform.state.OutputValue;
import dev.sutler.workflows.api.Submission;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PlanServiceTest extends RuntimeFixture {
  private static final String SECRETS =
      """
      variable "token" {
        default   = "hunter2-default"
        sensitive = true
      }
      variable "login" { default = { user = "deploy", password = "hunter2-login" } }
      locals { login = var.login }
      resource "terraform_data" "a" {
        input = { size = 20, token = var.token, copy = "is ${nonsensitive(var.token)}", pin = sensitive("xy") }
      }
      resource "terraform_data" "b" {
        input = { (nonsensitive(var.token)) = 1, output = "hunter2-output" }
        connection {
          host        = "127.0.0.1"
          user        = local.login.user
          password    = local.login.password
          private_key = "hunter2-key"
        }
        provisioner "local-exec" { command = "true hunter2-key" }
      }
      output "password" {
        value     = "hunter2-output"
        sensitive = true
      }
      output "size" { value = 20 }
      """;

  @Test
  void onlyTheRoleSecretsSeesASecretAnywhere() throws IOException {
    planned(worker("disk-a"), SECRETS);

    String masked = plans("web", Role.READ).json(RUN);

    assertThat(masked).doesNotContain("hunter2").doesNotContain("\"xy\"");
    JsonNode json = Json.newMapper().readTree(masked);
    assertThat(json.at("/resource_changes/0/change/after/input/size").asInt()).isEqualTo(20);
    assertThat(json.at("/resource_changes/0/change/after_sensitive/input/token").asBoolean())
        .isTrue();
    assertThat(json.at("/variables/login/value/user").asText()).isEqualTo("deploy");
    assertThat(json.at("/output_changes/size/after").asInt()).isEqualTo(20);
    assertThat(plans("web", Role.READ, Role.SECRETS).json(RUN))
        .contains("hunter2-default", "hunter2-output", "hunter2-login");
    assertThat(plans("web", Role.ADMIN).text(RUN))
        .contains("Plan: 2 to add", "1. local-exec")
        .doesNotContain("hunter2");
  }

  @Test
  void priorValuesAreMaskedToo() throws Exception {
    RunRequest request =
        RunRequest.forStack("web")
            .source(new Source.Inline(Map.of("main.tf", "output \"a\" { value = 1 }")))
            .approval(Approval.ALWAYS)
            .build();
    store.write(
        WEB,
        tables -> {
          tables
              .states()
              .saveOutputs(WEB, Map.of("old", new OutputValue(Value.of("hunter2-old"), true)));
          return WEB;
        });
    queue().enqueue(new Submission(RUN, "execution", RunKind.APPLY, request));
    new RunPlanner(worker("disk-a").of(RUN)).plan();

    assertThat(plans("web", Role.READ).json(RUN)).contains("prior_state").doesNotContain("hunter2");
    assertThat(plans("web", Role.ADMIN).json(RUN)).contains("hunter2-old");
  }

  @Test
  void withoutSecretsMaskingChangesNothing() {
    planned(worker("disk-a"), oneStep("true", ""));

    assertThat(plans("web", Role.READ).json(RUN)).isEqualTo(plans("web", Role.ADMIN).json(RUN));
  }

  @Test
  void saysWhyThereIsNoPlan() throws InterruptedException {
    queue().enqueue(submission(RUN, RunKind.PLAN, oneStep("true", "")));
    assertThatThrownBy(() -> plans("web", Role.READ).json(RUN)).hasMessageContaining("no plan yet");
    assertThatThrownBy(() -> plans("db", Role.READ).json(RUN))
        .hasMessageContaining("There is no run");
    assertThatThrownBy(() -> plans("web", Role.RUN).text(RUN))
        .hasMessageContaining("role \"read\"");

    RunSession session = worker("disk-a").of(RUN);
    new RunPlanner(session).plan();
    new RunCloser(session).close(RunStatus.SUCCEEDED, null);
    new ServiceStore(store).update(tables -> tables.documents().remove(RUN, Documents.PLAN));

    assertThatThrownBy(() -> plans("web", Role.READ).text(RUN)).hasMessageContaining("pruned");
  }

  private PlanService plans(String stack, Role... roles) {
    ApiToken token =
        new ApiToken("portal", Set.of(roles), List.of(stack), Instant.EPOCH, null, null);
    return new DirectPlanService(new ServiceStore(store), new Caller.TokenHolder(token));
  }
}
