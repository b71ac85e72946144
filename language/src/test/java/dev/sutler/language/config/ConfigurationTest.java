package dev.sutler.language.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.language.block.ProvisionerConfig;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigurationTest {
  private final ObjectMapper json = new ObjectMapper();
  @TempDir Path folder;

  @Test
  void loadsAgainFromTheSnapshotOfWhatItRead() throws IOException {
    Files.writeString(
        folder.resolve("main.tf"), "variable \"a\" {}\nterraform {\n  backend \"s3\" {}\n}");
    Files.writeString(folder.resolve("terraform.tfvars"), "a = \"stored\"");
    for (String ignored : List.of(".hidden.tf", "main.tf~", "#main.tf#", "other.tfvars")) {
      Files.writeString(folder.resolve(ignored), "{");
    }

    ConfigurationSnapshot snapshot =
        json.readValue(
            json.writeValueAsString(Configuration.load(folder).snapshot()),
            ConfigurationSnapshot.class);
    Configuration again = Configuration.load(snapshot);

    assertThat(snapshot.files()).containsOnlyKeys("main.tf", "terraform.tfvars");
    assertThat(again.root().backend().orElseThrow().header()).hasToString("main.tf:3:3");
    assertThat(VariableValues.resolve(again, List.of()).values())
        .containsEntry("a", Value.of("stored"));
  }

  @Test
  void aProvisionersConnectionLiesOverItsResources() {
    ResourceConfig resource =
        Configuration.load(
                new ConfigurationSnapshot(
                    Map.of(
                        "web.tf",
                        """
        resource "t" "a" {
          connection {
            host = "outer"
            user = "outer"
          }
          provisioner "remote-exec" {
            when = destroy
            connection { user = "inner" }
          }
        }
        """)))
            .resources()
            .get(0);
    ProvisionerConfig hook = resource.provisioners().get(0);

    assertThat(hook.when()).isEqualTo(ProvisionerConfig.When.DESTROY);
    assertThat(hook.block().header()).hasToString("web.tf:6:3");
    assertThat(hook.connectionOver(resource.connection()).orElseThrow().attributes())
        .map(attribute -> attribute.range().text())
        .containsExactly("host = \"outer\"", "user = \"inner\"");
  }
}
