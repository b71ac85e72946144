package dev.sutler.terraform.plugin;

import static dev.sutler.terraform.plugin.TestPlugins.binary;
import static dev.sutler.terraform.plugin.TestPlugins.create;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.provider.Provider;
import dev.sutler.terraform.provider.ProviderLostException;
import dev.sutler.terraform.provider.ProviderSchema;
import dev.sutler.terraform.provider.RunningProvider;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginsTest {
  @TempDir Path folder;

  /** A parent of a plugin that can be killed. It says when the plugin runs. */
  static final class Parent {
    private Parent() {}

    public static void main(String[] arguments) throws IOException {
      Path folder = Path.of(arguments[0]);
      try (RunningProvider provider = new Plugins(folder).start(binary("null"), folder, Map.of())) {
        System.out.println("running " + provider.source());
        System.in.transferTo(OutputStream.nullOutputStream());
      }
    }
  }

  private PluginBinary script(String body) throws IOException {
    Path file = Files.writeString(folder.resolve("plugin"), "#!/bin/sh\n" + body + "\n");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    return new PluginBinary("example.com/test/script", file);
  }

  private static void run(String... command) throws IOException, InterruptedException {
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
  }

  @Test
  void aProgramThatIsNoPluginIsNamedWithWhatItSaid() throws IOException {
    Plugins plugins = new Plugins(folder);
    PluginBinary failing =
        script("echo '[DEBUG] token=secret' >&2; printf 'no \\033luck' >&2; exit 3");
    assertThatThrownBy(() -> plugins.schema(failing))
        .isInstanceOf(DiagnosticsException.class)
        .hasMessageContainingAll("example.com/test/script", "status 3", "no luck")
        .hasMessageNotContaining("secret");

    PluginBinary old = script("echo '1|4|unix|/nowhere|netrpc'; exec sleep 600");
    assertThatThrownBy(() -> plugins.start(old, folder, Map.of())).hasMessageContaining("1|4|unix");
    assertThat(folder.resolve("running")).isEmptyDirectory();

    Files.delete(old.executable());
    assertThatThrownBy(() -> plugins.schema(old)).hasMessageContaining("exist");
  }

  @Test
  void aPluginGetsTheGivenVariablesAndASocketFolderOfItsOwn() throws IOException {
    PluginBinary binary = script("env > seen; ls -ld \"$PLUGIN_UNIX_SOCKET_DIR\" >> seen");
    assertThatThrownBy(() -> new Plugins(folder).start(binary, folder, Map.of("GIVEN", "yes")))
        .isInstanceOf(DiagnosticsException.class);
    assertThat(folder.resolve("seen"))
        .content()
        .contains("GIVEN=yes", "drwx------")
        .doesNotContain("HOME=");
  }

  @Test
  void schemasAreAskedForAgainOnlyIfTheBinaryChangesOrTheCacheIsDamaged() throws IOException {
    String body = "echo started >> starts; exec '" + binary("null").executable() + "'";
    PluginBinary binary = script(body);
    ProviderSchema first = new Plugins(folder).schema(binary);
    assertThat(first.resources()).containsOnlyKeys("null_resource");
    assertThat(new Plugins(folder).schema(binary)).isEqualTo(first);
    assertThat(Files.readAllLines(folder.resolve("starts"))).hasSize(1);

    try (Stream<Path> entries = Files.list(folder.resolve("schemas"))) {
      Path entry = entries.toList().get(0);
      byte[] bytes = Files.readAllBytes(entry);
      bytes[bytes.length / 2] ^= 1;
      Files.write(entry, bytes);
    }
    Plugins plugins = new Plugins(folder);
    assertThat(plugins.schema(binary)).isEqualTo(first);
    assertThat(plugins.schema(script(body + "\n"))).isEqualTo(first);
    assertThat(Files.readAllLines(folder.resolve("starts"))).hasSize(3);
  }

  @Test
  void aCrashFailsItsOwnCallsWithItsLastWordsAndNoOthers() throws Exception {
    Plugins plugins = new Plugins(folder);
    PluginBinary local = binary("local");
    PluginBinary traced = script("echo $$ > pid; exec '" + local.executable() + "'");
    try (RunningProvider doomed = plugins.start(traced, folder, Map.of());
        RunningProvider other = plugins.start(local, folder, Map.of())) {
      run("mkfifo", folder.resolve("pipe").toString());
      CompletableFuture<Provider.Applied> making =
          CompletableFuture.supplyAsync(
              () -> create(doomed, "local_file", "{'filename': 'copy', 'source': 'pipe'}"));
      // The pipe opens once the provider reads it, and then keeps the provider waiting.
      try (OutputStream pipe = Files.newOutputStream(folder.resolve("pipe"))) {
        pipe.flush();
        run("sh", "-c", "kill -ABRT " + Files.readString(folder.resolve("pid")).strip());
        assertThatThrownBy(making::get)
            .cause()
            .hasMessageContainingAll("ended with status 2", "SIGABRT")
            .isInstanceOfSatisfying(
                ProviderLostException.class, lost -> assertThat(lost.mayHaveActed()).isTrue());
      }

      List<Value> here = List.of(Value.of("."));
      assertThat(doomed.isAlive()).isFalse();
      assertThatThrownBy(() -> doomed.call("direxists", here))
          .isInstanceOfSatisfying(
              ProviderLostException.class, lost -> assertThat(lost.mayHaveActed()).isFalse());
      assertThat(other.call("direxists", here).orThrow()).isEqualTo(Value.of(true));
    }
    assertThat(folder.resolve("running")).isEmptyDirectory();
  }

  @Test
  void aPluginIsReapedOnlyOnceItsParentIsDead() throws Exception {
    binary("null");
    Process parent =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Parent.class.getName(),
                folder.toString())
            .redirectErrorStream(true)
            .start();
    try {
      assertThat(parent.inputReader().lines().anyMatch(line -> line.startsWith("running ")))
          .isTrue();
      ProcessHandle plugin = parent.children().findFirst().orElseThrow();
      Plugins plugins = new Plugins(folder);
      plugins.reapOrphans();
      assertThat(folder.resolve("running")).isNotEmptyDirectory();

      parent.destroyForcibly().waitFor();
      assertThat(plugin.info().command()).isPresent();
      plugins.reapOrphans();

      // A process that has ended has no command, even if nobody collects its status.
      await().atMost(Duration.ofMinutes(1)).until(() -> plugin.info().command().isEmpty());
      assertThat(folder.resolve("running")).isEmptyDirectory();
    } finally {
      PluginPidFiles.kill(parent.toHandle());
    }
  }

  @Test
  void aProcessThatOnlyHasAnOrphansPidIsLeftAlone() throws Exception {
    Process bystander = new ProcessBuilder("cat").start();
    Path running = Files.createDirectory(folder.resolve("running"));
    Files.writeString(running.resolve("old.pid"), bystander.pid() + " 1000 " + folder);

    new Plugins(folder).reapOrphans();

    bystander.getOutputStream().close();
    assertThat(bystander.waitFor()).isZero();
    assertThat(running).isEmptyDirectory();
  }
}
