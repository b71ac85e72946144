package dev.sutler.cli.folder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.cli.User;
import dev.sutler.cli.User.Ended;
import dev.sutler.server.local.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Advice as the command line gives it, with no server. */
class AdviceFlagsTest {
  private TestHome home;
  private User user;

  @BeforeEach
  void makeUser(@TempDir Path folder) throws IOException {
    home = new TestHome(folder);
    user = new User(Files.createDirectory(folder.resolve("site")), home.environment());
    user.write(
        "main.tf",
        """
        resource "terraform_data" "a" {
          provisioner "local-exec" {
            command = "mkdir made ${sensitive("tangerine")}"
          }
        }
        """);
  }

  @AfterEach
  void nothingRan() {
    home.close();
    assertThat(home.home().logs()).isEmptyDirectory();
    assertThat(user.folder.resolve("made")).doesNotExist();
  }

  @Test
  void validateWarnsAndSucceeds() {
    Ended text = user.run("validate");
    Ended json = user.run("validate -json");

    assertThat(List.of(text.status(), json.status())).containsOnly(0);
    assertThat(text.err())
        .contains(
            "Warning: Command is unsafe to repeat",
            "main.tf:3:16",
            "mkdir -p",
            "sutler:ignore unsafe-repeat");
    assertThat(json.out()).containsPattern("\"warning_count\" ?: 1").contains("unsafe-repeat");
    assertThat(text.err() + json.out()).doesNotContain("tangerine");
  }

  @ParameterizedTest
  @ValueSource(strings = {"validate", "plan", "apply -auto-approve"})
  void strictMakesItAnError(String command) {
    Ended ended = user.run(command + " -strict");

    assertThat(ended.status()).isEqualTo(1);
    assertThat(ended.err()).contains("Error: Command is unsafe to repeat", "main.tf:3:16");
  }

  @Test
  void strictOnlyWarnsOfTriggers() throws IOException {
    user.write(
        "main.tf",
        """
        resource "terraform_data" "a" {
          triggers_replace = 1
          provisioner "local-exec" {
            command = "true"
          }
        }
        """);

    Ended ended = user.run("validate -strict");

    assertThat(ended.status()).isZero();
    assertThat(ended.err()).contains("Warning:", "main.tf:2:3", "when = change");
  }

  @Test
  void aFlagSilencesByName() {
    Ended ended = user.run("validate -strict -ignore-advice=fixed-sleep,unsafe-repeat");

    assertThat(ended.status()).isZero();
    assertThat(ended.err()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"validate", "plan"})
  void anUnknownNameIsRefused(String command) {
    Ended ended = user.run(command + " -ignore-advice=fixed-slep");

    assertThat(ended.status()).isEqualTo(1);
    assertThat(ended.err()).contains("Did you mean \"fixed-sleep\"?");
  }
}
