package dev.sutler.cli.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sutler.client.ApiRunHandle;
import dev.sutler.client.RefusedException;
import dev.sutler.client.RunFailedException;
import dev.sutler.client.SutlerApiClient;
import dev.sutler.schemas.Approval;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.Source;
import dev.sutler.schemas.api.RunDocument;
import dev.sutler.schemas.api.StackDocument;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The Java client, with only a URL and a token, against a worker in a process of its own. */
@Timeout(180)
class JavaClientTest {
  private static final Decision ANY_PLAN = new Decision(null, null, null);
  private static final String DISK =
      """
      variable "size" { type = number }
      resource "terraform_data" "disk" {
        input = var.size
        provisioner "local-exec" { command = "echo formatted ${var.size} GB" }
      }
      output "size" { value = terraform_data.disk.output }
      output "password" {
        value     = "open-sesame"
        sensitive = true
      }
      """;

  @TempDir static Path folder;
  private static Deployment deployment;
  private static SutlerApiClient portal;
  private static SutlerApiClient reviewer;

  @BeforeAll
  static void startTheWorker() throws Exception {
    Path catalog = folder.resolve("home/catalog");
    Files.writeString(Files.createDirectories(catalog.resolve("disk")).resolve("main.tf"), DISK);
    // More than a page.
    for (int i = 0; i < 100; i++) {
      Files.writeString(
          Files.createDirectory(catalog.resolve("spare-" + i)).resolve("main.tf"), "");
    }
    deployment = new Deployment(folder);
    deployment.startWorkerWithApi();
    portal = client(deployment.token("portal -roles=read,run -stacks=disk-*"));
    reviewer = client(deployment.token("reviewer -roles=read,approve,secrets"));
  }

  @AfterAll
  static void stopTheWorker() {
    deployment.close();
  }

  @Test
  void ordersReviewsApprovesAndFollowsARun() {
    assertThat(portal.catalog()).hasSize(101).startsWith("disk");
    assertThat(portal.catalogEntry("disk").variables().at("/required/0").asText())
        .isEqualTo("size");

    String id = "shop:order-1";
    ApiRunHandle run = portal.start(RunKind.APPLY, id, order("disk-1", 20));
    RunDocument waiting = run.await(Phase.AWAITING_APPROVAL);
    assertThatThrownBy(() -> run.await(Duration.ofMillis(1))).isInstanceOf(TimeoutException.class);
    assertThat(run.plan().at("/resource_changes/0/change/after/input").asInt()).isEqualTo(20);
    assertThat(run.planText()).contains("1 to add");
    assertRefused(403, () -> run.approve(ANY_PLAN));

    List<String> followed = new ArrayList<>();
    RunStatus status =
        run.followLog(
            line -> {
              if (followed.isEmpty()) {
                reviewer.run(id).approve(new Decision(null, "Fine", waiting.planDigest()));
              }
              followed.add(line);
            });

    assertThat(status).isEqualTo(RunStatus.SUCCEEDED);
    assertThat(run.log()).contains("formatted 20 GB").isEqualTo(String.join("\n", followed) + "\n");
    assertThat(portal.start(RunKind.APPLY, id, order("disk-1", 20)).await().added()).isEqualTo(1);
    assertRefused(409, () -> portal.start(RunKind.APPLY, id, order("disk-1", 30)));
    assertThat(run.status().decision().actor()).isEqualTo("reviewer");
    assertThat(portal.runs("disk-1")).map(RunDocument::id).containsExactly(id);
    assertThat(portal.stacks()).map(StackDocument::name).contains("disk-1");
    assertThat(portal.stack("disk-1").instances()).isEqualTo(1);
    assertThat(portal.outputs("disk-1").get("size").value().asInt()).isEqualTo(20);
    assertThat(portal.outputs("disk-1").get("password").value()).isNull();
    assertThat(reviewer.outputs("disk-1").get("password").value().asText())
        .isEqualTo("open-sesame");
  }

  @Test
  void tellsARejectedACancelledAndAFailedRunApart() {
    ApiRunHandle rejected = portal.start(RunKind.APPLY, "rejected", order("disk-2", 20));
    rejected.await(Phase.AWAITING_APPROVAL);
    reviewer.run("rejected").reject(ANY_PLAN);
    assertThat(rejected.await().status()).isEqualTo(RunStatus.REJECTED);

    ApiRunHandle cancelled = portal.start(RunKind.APPLY, "cancelled", order("disk-2", 20));
    cancelled.await(Phase.AWAITING_APPROVAL);
    cancelled.cancel();
    assertThat(catchThrowableOfType(RunFailedException.class, cancelled::await).status())
        .isEqualTo(RunStatus.CANCELLED);

    ApiRunHandle failed = portal.start(RunKind.APPLY, "failed", order("disk-2", "large"));
    assertThatThrownBy(() -> failed.await(Phase.AWAITING_APPROVAL))
        .hasMessageContaining("size")
        .isInstanceOfSatisfying(
            RunFailedException.class, e -> assertThat(e.diagnostics()).isNotEmpty());
  }

  @Test
  void saysWhyItIsRefused() {
    assertRefused(401, client("nonsense")::stacks);
    assertRefused(403, () -> portal.start(RunKind.APPLY, "foreign", order("other", 20)));
    assertRefused(404, portal.run("absent")::await);
    assertRefused(404, () -> portal.run("absent").followLog(line -> {}));
  }

  private static SutlerApiClient client(String token) {
    return SutlerApiClient.create(deployment.apiUrl(), token);
  }

  private static RunRequest order(String stack, Object size) {
    return RunRequest.forStack(stack)
        .source(new Source.Catalog("disk"))
        .variables(Map.of("size", size))
        .approval(Approval.ALWAYS)
        .build();
  }

  private static void assertRefused(int status, Runnable call) {
    RefusedException refusal = catchThrowableOfType(RefusedException.class, call::run);
    assertThat(refusal.httpStatus()).hasValue(status);
    assertThat(refusal.diagnostics()).isNotEmpty();
  }
}
