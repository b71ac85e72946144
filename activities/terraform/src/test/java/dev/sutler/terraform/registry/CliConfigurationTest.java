package dev.sutler.terraform.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CliConfigurationTest {
  @TempDir Path home;

  @Test
  void readsTheUsersFilesAndLetsTheEnvironmentWin() throws IOException {
    Files.writeString(
        home.resolve(".terraformrc"),
        "\uFEFF"
            + """
        plugin_cache_dir = "$HOME/cache" # shared
        disable_checkpoint = true
        credentials "A.test" { token = "file" }
        credentials "my-b.test" { token = "file" }
        host "a.test" { services = { "modules.v1" = "https://a.test/m/", } }
        provider_installation {
          dev_overrides { "me/toy" = "/toy" }
          filesystem_mirror {
            path    = "/mirror"
            include = ["a.test/*/*"]
          }
          direct {}
        }
        """
                .replace("\n", "\r\n"));
    Files.writeString(
        Files.createDirectory(home.resolve(".terraform.d")).resolve("credentials.tfrc.json"),
        "{\"credentials\": {\"c.test\": {\"token\": \"login\"}}}");

    CliConfiguration settings =
        CliConfiguration.read(Map.of("HOME", home.toString(), "TF_TOKEN_my__b_test", "variable"));

    assertThat(
            Stream.of("a.test", "my-b.test", "c.test")
                .flatMap(host -> settings.token(host).stream()))
        .containsExactly("file", "variable", "login");
    assertThat(settings.services("a.test")).contains(Map.of("modules.v1", "https://a.test/m/"));
    assertThat(settings.pluginCache()).contains(home.resolve("cache"));
    assertThat(settings.providerInstallation())
        .containsExactly(
            new InstallationMethod(
                InstallationMethod.Kind.DEV_OVERRIDES, "/toy", List.of("me/toy"), List.of()),
            new InstallationMethod(
                InstallationMethod.Kind.FILESYSTEM_MIRROR,
                "/mirror",
                List.of("a.test/*/*"),
                List.of()),
            new InstallationMethod(InstallationMethod.Kind.DIRECT, "", List.of(), List.of()));
  }

  @Test
  void namesAMalformedLineWithoutQuotingIt() throws IOException {
    Path file =
        Files.writeString(home.resolve("rc"), "credentials \"a.test\" {\n token = = \"hush\"\n}");

    assertThatThrownBy(() -> CliConfiguration.read(Map.of("TF_CLI_CONFIG_FILE", file.toString())))
        .hasMessageContaining("rc:2")
        .hasMessageNotContaining("hush");
  }
}
