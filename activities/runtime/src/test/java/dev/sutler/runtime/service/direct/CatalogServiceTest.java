package dev.sutler.runtime.service.direct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.runtime.RuntimeFixture;
import dev.sutler.runtime.run.RunCloser;
import dev.sutler.runtime.run.RunPlanner;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.CatalogEntry;
import dev.sutler.runtime.service.CatalogService;
import dev.sutler.runtime.service.Page;
import dev.sutler.runtime.service.PlanService;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.schemas.Json;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.Source;
import dev.sutler.workflows.api.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogServiceTest extends RuntimeFixture {
  private static final Caller OWNER = new Caller.KeyHolder("ada");

  @Test
  void describesVariablesAsARunWouldTakeThem() throws IOException {
    write("web/terraform.tfvars", "zone = \"b\"\ntoken = \"hunter2-file\"");
    write(
        "web/main.tf",
        """
        module "remote" {
          source = "git::https://127.0.0.1:1/never.git"
          size   = var.size
        }
        locals { zones = ["a", "b"] }
        variable "size" {
          type        = number
          description = "Gigabytes"
          nullable    = false
          validation {
            condition     = var.size >= 1 && 100 > var.size && (var.size < 5 || var.size > 9)
            error_message = "No."
          }
        }
        variable "zone" {
          type = string
          validation {
            condition     = contains(local.zones, var.zone)
            error_message = "No."
          }
        }
        variable "names" {
          type    = set(string)
          default = null
          validation {
            condition = var.names == null ? true : length(var.names) < 4 && alltrue([
              for name in var.names : can(regex("^[a-z]\\\\w{1,8}$", name)) && can(regex("(?i)a", name))])
            error_message = "No."
          }
        }
        variable "disks" {
          type    = map(object({ at = tuple([bool, any]), gb = optional(number, 8), tag = optional(string) }))
          default = { os = { at = [true, 1] } }
        }
        variable "token" { sensitive = true }
        variable "key" { ephemeral = true }
        """);

    CatalogEntry entry = catalog().describe("web");

    assertThat(entry.variables().get("required")).hasToString("[\"size\"]");
    assertThat(Json.newMapper().readTree(entry.variables().get("properties").toString()))
        .isEqualTo(
            Json.newMapper()
                .readTree(
                    """
            {"size": {"type": "number", "nullable": false, "description": "Gigabytes",
                      "minimum": 1, "exclusiveMaximum": 100},
             "zone": {"type": "string", "nullable": true, "enum": ["a", "b"], "default": "b"},
             "names": {"type": "array", "nullable": true, "uniqueItems": true, "maxItems": 3,
                       "items": {"type": "string", "pattern": "^[a-z]\\\\w{1,8}$"}},
             "disks": {"type": "object", "nullable": true, "default": {"os": {"at": [true, 1], "gb": 8}},
                       "additionalProperties": {"type": "object", "required": ["at"], "properties": {
                         "at": {"type": "array", "prefixItems": [{"type": "boolean"}, {}], "minItems": 2, "maxItems": 2},
                         "gb": {"type": "number", "default": 8},
                         "tag": {"type": "string"}}}}}"""));
    assertThat(entry.secrets().get("required")).hasToString("[\"key\"]");
    assertThat(entry.secrets().toString()).contains("token").doesNotContain("hunter2");
  }

  @Test
  void aBrokenEntryIsListedAndExplained() throws IOException {
    write("broken/main.tf", "variable \"a\" {");
    write("fine/main.tf", "");
    write(".hidden/main.tf", "");

    assertThat(catalog().list(null, 1)).isEqualTo(new Page<>(List.of("broken"), "broken"));
    assertThat(catalog().list("broken", 1)).isEqualTo(new Page<>(List.of("fine"), null));
    assertThatThrownBy(() -> catalog().describe("broken"))
        .isInstanceOfSatisfying(
            ServiceException.class, e -> assertThat(e.diagnostics().get(0).range()).isNotNull());
    for (String name : List.of("absent", "..", "../catalog/fine", ".hidden", "")) {
      assertThatThrownBy(() -> catalog().describe(name))
          .isInstanceOfSatisfying(
              ServiceException.class,
              e -> assertThat(e.reason()).isEqualTo(ServiceException.Reason.NOT_FOUND));
    }
  }

  @Test
  void aRunRecordsTheDigestOfTheFilesThatItTookEvenIfItFails() throws Exception {
    write("web/main.tf", "variable \"unset\" {}\nmodule \"common\" { source = \"../common\" }");
    write("common/main.tf", "");
    write("common/setup.sh", "one");
    String digest = catalog().describe("web").digest();
    RunRequest request = RunRequest.forStack("web").source(new Source.Catalog("web")).build();
    queue().enqueue(new Submission(RUN, "execution", RunKind.APPLY, request));
    RunSession session = worker("disk-a").of(RUN);
    PlanService plans = new DirectPlanService(new ServiceStore(store), OWNER);

    assertThatThrownBy(() -> new RunPlanner(session).plan()).hasMessageContaining("unset");
    write("common/setup.sh", "two");

    assertThat(catalog().describe("web").digest()).isNotEqualTo(digest);
    assertThat(plans.revision(RUN)).contains(digest);
    assertThat(new RunCloser(session).close(RunStatus.FAILED, "No.").result().revision())
        .isEqualTo(digest);
    assertThat(plans.revision(RUN)).contains(digest);
  }

  private CatalogService catalog() {
    return new DirectCatalogService(folder.resolve("disk-a/catalog"), OWNER);
  }

  private void write(String name, String text) throws IOException {
    Path file = folder.resolve("disk-a/catalog").resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
