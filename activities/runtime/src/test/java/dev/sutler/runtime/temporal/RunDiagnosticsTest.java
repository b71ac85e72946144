package dev.sutler.runtime.temporal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.base.masking.Masker;
import dev.sutler.client.RunFailedException;
import dev.sutler.client.SutlerClient;
import dev.sutler.language.diagnostic.Severity;
import dev.sutler.runtime.document.RunDiagnostic;
import dev.sutler.runtime.service.RunService;
import dev.sutler.runtime.service.direct.DirectServices;
import dev.sutler.runtime.table.Documents;
import dev.sutler.schemas.RunKind;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the service says of a failed run, wherever the run failed. */
class RunDiagnosticsTest extends TemporalFixture {
  private TemporalWorker worker;
  private SutlerClient client;
  private RunService runs;

  @BeforeEach
  void startWorker() {
    var service = temporal.getWorkflowServiceStubs();
    worker = TemporalWorker.start(service, NAMESPACE, store, environment("disk-a"), "a");
    client = new SutlerClient(service, NAMESPACE);
    runs =
        DirectServices.open(
                store,
                Path.of("catalog"),
                "ada",
                () -> new DirectServices.Connection(service, NAMESPACE))
            .runs();
  }

  @AfterEach
  void stopWorker() {
    worker.close();
  }

  @Test
  void aPlanKeepsEachMistakeWithItsPlace() {
    List<RunDiagnostic> found =
        failing("output \"a\" { value = var.one }\noutput \"b\" { value = var.two }\n");

    assertThat(found)
        .extracting(RunDiagnostic::place)
        .containsExactly(
            new RunDiagnostic.Place("main.tf", 1, 22, 1, 29),
            new RunDiagnostic.Place("main.tf", 2, 22, 2, 29));
    assertThat(found.get(0).severity()).isEqualTo(Severity.ERROR);
    assertThat(found.get(0).code()).isEqualTo("undeclared-variable");
    assertThat(run(RUN).end().error()).contains(found.get(0).summary(), found.get(1).detail());
  }

  @Test
  void aMistakeThatShowsOnlyInTheApplyNamesItsInstanceAndNoSecret() {
    List<RunDiagnostic> found =
        failing(
            """
            variable "token" {
              default   = "hunter2-hunter2"
              sensitive = true
            }
            resource "terraform_data" "a" {}
            resource "terraform_data" "b" {
              lifecycle {
                precondition {
                  condition     = terraform_data.a.id == "never"
                  error_message = "Not with ${nonsensitive(var.token)}."
                }
              }
            }
            """);

    assertThat(found).extracting(RunDiagnostic::address).containsExactly("terraform_data.b");
    assertThat(found.get(0).place().line()).isEqualTo(9);
    assertThat(found.toString()).contains(Masker.MASK).doesNotContain("hunter2");
  }

  @Test
  void anOutputThatFailsAtTheEndHasItsPlace() {
    List<RunDiagnostic> found =
        failing(
            """
            resource "terraform_data" "a" {}
            output "n" { value = tonumber(terraform_data.a.id) }
            """);

    assertThat(found).extracting(one -> one.place().line()).containsExactly(2);
  }

  @Test
  void aRunThatKeptNoneHasOneMadeOfItsError() {
    List<RunDiagnostic> kept = failing(oneStep("exit 7", ""));
    store.write(
        tables -> {
          tables.documents().remove(RUN, Documents.DIAGNOSTICS);
          return RUN;
        });

    assertThat(kept).extracting(RunDiagnostic::code).containsExactly("operation-failed");
    assertThat(runs.diagnostics(RUN))
        .containsExactly(RunDiagnostic.ofMessage("run-failed", run(RUN).end().error()));
  }

  private List<RunDiagnostic> failing(String configuration) {
    assertThatThrownBy(() -> client.start(RunKind.APPLY, RUN, request(configuration)).await())
        .isInstanceOf(RunFailedException.class);
    return runs.diagnostics(RUN);
  }
}
