package dev.sutler.activities.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.config.ProviderRequirement;
import dev.sutler.language.diagnostic.DiagnosticsException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocalProvidersTest {
  private Workbench bench;
  private Path program;

  @BeforeEach
  void mirrorOneVersion(@TempDir Path root) throws IOException {
    bench = new Workbench(root);
    program = bench.unpacked("mirror", Workbench.TERRAFORM, "1.0.0");
    bench.methods("filesystem_mirror { path = \"../mirror\" }");
  }

  @Test
  void writesTheEntryThatTerraformWritesAndLinksThePackage() {
    assertThat(bench.init("!= 2, < 2", "<= 2.0, = 1, ~> 1, 1.0").binary()).isEqualTo(program);

    assertThat(bench.lockFile)
        .content()
        .endsWith(
            """
        provider "registry.terraform.io/acme/demo" {
          version     = "1.0.0"
          constraints = "1.0.0, ~> 1.0, <= 2.0.0, < 2.0.0, != 2.0.0"
          hashes = [
            "%s",
          ]
        }
        """
                .formatted(Workbench.CHECKSUM));
    assertThat(
            bench.folder.resolve(
                ".terraform/providers/registry.terraform.io/acme/demo/1.0.0/" + Layout.PLATFORM))
        .isSymbolicLink();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        ">= 1|2.0.0",
        "~> 1|1.10.0",
        "~> 1.2.0|1.2.0",
        "< 2, != 1.10.0|1.2.0",
        "3.0.0-rc1|3.0.0-rc1"
      })
  void choosesTheNewestVersionAllowed(String constraint, String chosen) throws IOException {
    for (String version : List.of("1.2.0", "1.10.0", "2.0.0", "3.0.0-rc1")) {
      bench.unpacked("mirror", Workbench.OPENTOFU, version);
    }
    assertThat(bench.init(constraint).version()).isEqualTo(chosen);
  }

  @ParameterizedTest
  @ValueSource(strings = {"newest", "v1.0.0", "1.0.0.0", ">= 1,", "1.x"})
  void refusesAMalformedConstraintAtItsPlace(String constraint) {
    assertThatThrownBy(() -> bench.init("1.0.0", constraint))
        .hasMessageContainingAll("Malformed version constraint", "module1.tf");
  }

  @Test
  void namesEveryModuleInADisagreement() {
    assertThatThrownBy(() -> bench.init(">= 1", "< 1"))
        .hasMessageContainingAll("acme/demo", "module0.tf", "module1.tf", "1.0.0");
  }

  @Test
  void changesNothingWhenOneProviderIsMissing() {
    List<ProviderRequirement> needs =
        Stream.of("acme/demo", "acme/imaginary")
            .map(name -> ProviderRequirement.any(ProviderSource.parse(name), null))
            .toList();
    assertThatThrownBy(() -> bench.installer().install(needs, InstallOptions.COMMAND))
        .hasMessageContainingAll("acme/imaginary", "mirror", "The state needs");
    assertThat(bench.folder).isEmptyDirectory();
  }

  @Test
  void keepsTheLockedVersionUntilAnUpgrade() throws IOException {
    bench.init();
    bench.unpacked("mirror", Workbench.OPENTOFU, "1.1.0");

    assertThat(bench.init().version()).isEqualTo("1.0.0");
    assertThatThrownBy(() -> bench.init("> 1.0.0")).hasMessageContaining("init -upgrade");
    assertThat(bench.upgrade().version()).isEqualTo("1.1.0");
    assertThat(bench.init().version()).isEqualTo("1.1.0");
  }

  @Test
  void leavesALockFileThatNeedsNoChangeAsItWasSaved() throws IOException {
    bench.lock(Workbench.OPENTOFU, "1.0.0", Workbench.CHECKSUM);
    String saved = "\uFEFF# ours\r\n" + Files.readString(bench.lockFile).replace("\n", "\r\n");
    Files.writeString(bench.lockFile, saved);
    bench.init();
    bench.heard.clear();

    bench.demo(InstallOptions.COMMAND, ">= 1");

    assertThat(Files.readString(bench.lockFile)).isEqualTo(saved);
    assertThat(bench.heard).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "provider {",
        "<<<<<<< HEAD",
        "other = 1",
        "provider \"acme/demo\" { version = \"1.0.0\" }",
        "provider \"a.b/acme/demo\" {}",
        "provider \"a.b/acme/demo\" { version = \"../1\" }",
        "provider \"a.b/acme/demo\" {\n version = \"1.0.0\"\n hashes = []\n}"
      })
  void namesADamagedLockFileAndKeepsIt(String text) throws IOException {
    Files.writeString(bench.lockFile, text);
    assertThatThrownBy(bench::upgrade)
        .isInstanceOf(DiagnosticsException.class)
        .hasMessageContaining(LockFile.NAME);
    assertThat(bench.lockFile).hasContent(text);
  }

  @Test
  void noticesAChangeToALargeProgramThatKeepsItsSizeAndTime() throws IOException {
    byte[] content = new byte[5 << 20];
    Files.write(program, content);
    Path memory = bench.root.resolve("cache/providers/checksums");
    await().until(() -> bench.init().binary().equals(program) && Files.exists(memory));
    assertThat(new Checksums(memory).ofFile(program)).isEqualTo(Workbench.sha256(content));

    FileTime time = Files.getLastModifiedTime(program);
    content[0] = 1;
    Files.setLastModifiedTime(Files.write(program, content), time);

    assertThatThrownBy(() -> bench.demo(InstallOptions.RUN)).hasMessageContaining("Wrong checksum");
    assertThatThrownBy(bench::upgrade).hasMessageContaining("Wrong checksum");
  }

  @Test
  void usesWhatTerraformInstalledAndRepairsItOnlyInInit() throws IOException {
    Path installed = bench.unpacked("project/.terraform/providers", Workbench.TERRAFORM, "1.0.0");
    bench.lock(Workbench.TERRAFORM, "1.0.0", Workbench.CHECKSUM);
    assertThat(bench.demo(InstallOptions.COMMAND).binary()).isEqualTo(installed);

    Files.writeString(installed, "changed");

    assertThatThrownBy(() -> bench.demo(InstallOptions.COMMAND))
        .hasMessageContaining("sutler init");
    assertThat(bench.init().binary()).isEqualTo(program);
  }

  @Test
  void aRunWritesNothingAndGetsItsVersionsAgain() throws IOException {
    InstalledProviders first = bench.install(InstallOptions.RUN);
    bench.unpacked("mirror", Workbench.TERRAFORM, "1.1.0");

    assertThat(bench.install(InstallOptions.pinnedTo(first.pins()))).isEqualTo(first);
    assertThat(bench.demo(InstallOptions.RUN).version()).isEqualTo("1.1.0");
    assertThat(bench.folder).isEmptyDirectory();
  }

  @Test
  void verifiesAnArchiveByItsOwnHashAndAddsThatOfItsFiles() throws IOException {
    byte[] zip = Workbench.zip("program 1.0.0");
    bench.lock(Workbench.TERRAFORM, "1.0.0", "zh:" + Workbench.sha256(zip));
    assertThatThrownBy(bench::init).hasMessageContaining("Put its archive in the mirror");

    Files.write(
        bench.root.resolve(
            "mirror/registry.terraform.io/acme/demo/%s_1.0.0_%s.zip"
                .formatted(Workbench.PROGRAM, Layout.PLATFORM)),
        zip);

    assertThat(bench.init().binary()).isExecutable().hasContent("program 1.0.0");
    assertThat(bench.lockFile).content().contains(Workbench.CHECKSUM, Workbench.sha256(zip));
  }

  @Test
  void followsIncludeAndExcludeUnderEitherRegistrysName() throws IOException {
    bench.methods(
        """
        filesystem_mirror { path = "absent", include = ["other/*"] }
        filesystem_mirror { path = "../mirror", include = ["registry.opentofu.org/ACME/*"] }
        direct { exclude = ["registry.terraform.io/*/*"] }
        """);
    assertThat(bench.init().binary()).isEqualTo(program);
  }

  @ParameterizedTest
  @ValueSource(strings = {"project/terraform.d/plugins", ".terraform.d/plugins"})
  void findsAnImpliedMirrorWithoutAskingARegistry(String mirror) throws IOException {
    bench.configure("");
    Path implied = bench.unpacked(mirror, Workbench.TERRAFORM, "1.0.0");
    assertThat(bench.init().binary()).isEqualTo(implied);
  }

  @Test
  void remembersPluginFoldersUntilTheyAreCleared() throws IOException {
    bench.unpacked("vendored", Workbench.TERRAFORM, "0.9.0");
    bench.demo(InstallOptions.init(false, List.of(Path.of("../vendored"))));

    assertThat(bench.upgrade().version()).isEqualTo("0.9.0");
    assertThat(bench.demo(InstallOptions.init(true, List.of(Path.of("")))).version())
        .isEqualTo("1.0.0");
  }

  @Test
  void anOverrideIsAnnouncedAndNeverLocked() throws IOException {
    bench.methods("dev_overrides { \"acme/demo\" = \"%s\" }".formatted(program.getParent()));

    assertThat(bench.init("9.9.9").binary()).isEqualTo(program);
    assertThat(bench.heard).singleElement().asString().contains("dev_overrides");
    assertThat(bench.folder).isEmptyDirectory();
  }
}
