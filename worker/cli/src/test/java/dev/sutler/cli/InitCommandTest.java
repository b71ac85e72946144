package dev.sutler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitCommandTest {
  @TempDir Path root;

  @Test
  void locksAProviderFromAPluginFolderUntilAnUpgrade() {
    User user = new User(root, Map.of("SUTLER_HOME", root.resolve("home").toString()));
    user.write("main.tf", "resource \"demo_thing\" \"this\" {}\n");
    vendor(user, "1.0.0");
    assertThat(user.run("init -plugin-dir=vendor").err()).contains("hashicorp/demo 1.0.0");

    vendor(user, "1.1.0");
    assertThat(user.run("init").status()).isZero();
    assertThat(root.resolve(".terraform.lock.hcl")).content().contains("1.0.0");

    assertThat(user.run("init -upgrade").status()).isZero();
    assertThat(root.resolve(".terraform.lock.hcl")).content().contains("1.1.0");
    assertThat(user.run("init -upgrade -plugin-dir=absent").err()).contains("main.tf", "absent");
  }

  private void vendor(User user, String version) {
    for (String platform : List.of("linux_amd64", "linux_arm64", "darwin_amd64", "darwin_arm64")) {
      String program =
          "vendor/registry.terraform.io/hashicorp/demo/%s/%s/terraform-provider-demo"
              .formatted(version, platform);
      user.write(program, version);
      root.resolve(program).toFile().setExecutable(true);
    }
  }
}
