package dev.sutler.terraform.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.block.ProviderRequirement;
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
  private InstallFixture fixture;
  private Path program;

  @BeforeEach
  void mirrorOneVersion(@TempDir Path root) throws IOException {
    fixture = new InstallFixture(root);
    program = fixture.unpacked("mirror", InstallFixture.TERRAFORM, "1.0.0");
    fixture.methods("filesystem_mirror { path = \"../mirror\" }");
  }

  @Test
  void writesTheEntryThatTerraformWritesAndLinksThePackage() {
    assertThat(fixture.init("!= 2, < 2", "<= 2.0, = 1, ~> 1, 1.0").binary()).isEqualTo(program);

    assertThat(fixture.lockFile)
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
                .formatted(InstallFixture.CHECKSUM));
    assertThat(
            fixture.folder.resolve(
                ".terraform/providers/registry.terraform.io/acme/demo/1.0.0/"
                    + PackageLayout.PLATFORM))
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
      fixture.unpacked("mirror", InstallFixture.OPENTOFU, version);
    }
    assertThat(fixture.init(constraint).version()).isEqualTo(chosen);
  }

  @ParameterizedTest
  @ValueSource(strings = {"newest", "v1.0.0", "1.0.0.0", ">= 1,", "1.x"})
  void refusesAMalformedConstraintAtItsPlace(String constraint) {
    assertThatThrownBy(() -> fixture.init("1.0.0", constraint))
        .hasMessageContainingAll("Malformed version constraint", "module1.tf");
  }

  @Test
  void namesEveryModuleInADisagreement() {
    assertThatThrownBy(() -> fixture.init(">= 1", "< 1"))
        .hasMessageContainingAll("acme/demo", "module0.tf", "module1.tf", "1.0.0");
  }

  @Test
  void changesNothingWhenOneProviderIsMissing() {
    List<ProviderRequirement> needs =
        Stream.of("acme/demo", "acme/imaginary")
            .map(name -> ProviderRequirement.any(ProviderSource.parse(name), null))
            .toList();
    assertThatThrownBy(() -> fixture.installer().install(needs, InstallOptions.COMMAND))
        .hasMessageContainingAll("acme/imaginary", "mirror", "The state needs");
    assertThat(fixture.folder).isEmptyDirectory();
  }

  @Test
  void keepsTheLockedVersionUntilAnUpgrade() throws IOException {
    fixture.init();
    fixture.unpacked("mirror", InstallFixture.OPENTOFU, "1.1.0");

    assertThat(fixture.init().version()).isEqualTo("1.0.0");
    assertThatThrownBy(() -> fixture.init("> 1.0.0")).hasMessageContaining("init -upgrade");
    assertThat(fixture.upgrade().version()).isEqualTo("1.1.0");
    assertThat(fixture.init().version()).isEqualTo("1.1.0");
  }

  @Test
  void leavesALockFileThatNeedsNoChangeAsItWasSaved() throws IOException {
    fixture.lock(InstallFixture.OPENTOFU, "1.0.0", InstallFixture.CHECKSUM);
    String saved = "\uFEFF# ours\r\n" + Files.readString(fixture.lockFile).replace("\n", "\r\n");
    Files.writeString(fixture.lockFile, saved);
    fixture.init();
    fixture.heard.clear();

    fixture.demo(InstallOptions.COMMAND, ">= 1");

    assertThat(Files.readString(fixture.lockFile)).isEqualTo(saved);
    assertThat(fixture.heard).isEmpty();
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
    Files.writeString(fixture.lockFile, text);
    assertThatThrownBy(fixture::upgrade)
        .isInstanceOf(DiagnosticsException.class)
        .hasMessageContaining(LockFile.NAME);
    assertThat(fixture.lockFile).hasContent(text);
  }

  @Test
  void noticesAChangeToALargeProgramThatKeepsItsSizeAndTime() throws IOException {
    byte[] content = new byte[5 << 20];
    Files.write(program, content);
    Path memory = fixture.root.resolve("cache/providers/checksums");
    await().until(() -> fixture.init().binary().equals(program) && Files.exists(memory));
    assertThat(new PackageHashes(memory).ofFile(program)).isEqualTo(InstallFixture.sha256(content));

    FileTime time = Files.getLastModifiedTime(program);
    content[0] = 1;
    Files.setLastModifiedTime(Files.write(program, content), time);

    assertThatThrownBy(() -> fixture.demo(InstallOptions.RUN))
        .hasMessageContaining("Wrong checksum");
    assertThatThrownBy(fixture::upgrade).hasMessageContaining("Wrong checksum");
  }

  @Test
  void usesWhatTerraformInstalledAndRepairsItOnlyInInit() throws IOException {
    Path installed =
        fixture.unpacked("project/.terraform/providers", InstallFixture.TERRAFORM, "1.0.0");
    fixture.lock(InstallFixture.TERRAFORM, "1.0.0", InstallFixture.CHECKSUM);
    assertThat(fixture.demo(InstallOptions.COMMAND).binary()).isEqualTo(installed);

    Files.writeString(installed, "changed");

    assertThatThrownBy(() -> fixture.demo(InstallOptions.COMMAND))
        .hasMessageContaining("sutler init");
    assertThat(fixture.init().binary()).isEqualTo(program);
  }

  @Test
  void aRunWritesNothingAndGetsItsVersionsAgain() throws IOException {
    InstalledProviders first = fixture.install(InstallOptions.RUN);
    fixture.unpacked("mirror", InstallFixture.TERRAFORM, "1.1.0");

    assertThat(fixture.install(InstallOptions.pinnedTo(first.pins()))).isEqualTo(first);
    assertThat(fixture.demo(InstallOptions.RUN).version()).isEqualTo("1.1.0");
    assertThat(fixture.folder).isEmptyDirectory();
  }

  @Test
  void verifiesAnArchiveByItsOwnHashAndAddsThatOfItsFiles() throws IOException {
    byte[] zip = InstallFixture.zip("program 1.0.0");
    fixture.lock(InstallFixture.TERRAFORM, "1.0.0", "zh:" + InstallFixture.sha256(zip));
    assertThatThrownBy(fixture::init).hasMessageContaining("Put its archive in the mirror");

    Files.write(
        fixture.root.resolve(
            "mirror/registry.terraform.io/acme/demo/%s_1.0.0_%s.zip"
                .formatted(InstallFixture.PROGRAM, PackageLayout.PLATFORM)),
        zip);

    assertThat(fixture.init().binary()).isExecutable().hasContent("program 1.0.0");
    assertThat(fixture.lockFile)
        .content()
        .contains(InstallFixture.CHECKSUM, InstallFixture.sha256(zip));
  }

  @Test
  void followsIncludeAndExcludeUnderEitherRegistrysName() throws IOException {
    fixture.methods(
        """
        filesystem_mirror { path = "absent", include = ["other/*"] }
        filesystem_mirror { path = "../mirror", include = ["registry.opentofu.org/ACME/*"] }
        direct { exclude = ["registry.terraform.io/*/*"] }
        """);
    assertThat(fixture.init().binary()).isEqualTo(program);
  }

  @ParameterizedTest
  @ValueSource(strings = {"project/terraform.d/plugins", ".terraform.d/plugins"})
  void findsAnImpliedMirrorWithoutAskingARegistry(String mirror) throws IOException {
    fixture.configure("");
    Path implied = fixture.unpacked(mirror, InstallFixture.TERRAFORM, "1.0.0");
    assertThat(fixture.init().binary()).isEqualTo(implied);
  }

  @Test
  void remembersPluginFoldersUntilTheyAreCleared() throws IOException {
    fixture.unpacked("vendored", InstallFixture.TERRAFORM, "0.9.0");
    fixture.demo(InstallOptions.init(false, List.of(Path.of("../vendored"))));

    assertThat(fixture.upgrade().version()).isEqualTo("0.9.0");
    assertThat(fixture.demo(InstallOptions.init(true, List.of(Path.of("")))).version())
        .isEqualTo("1.0.0");
  }

  @Test
  void anOverrideIsAnnouncedAndNeverLocked() throws IOException {
    fixture.methods("dev_overrides { \"acme/demo\" = \"%s\" }".formatted(program.getParent()));

    assertThat(fixture.init("9.9.9").binary()).isEqualTo(program);
    assertThat(fixture.heard).singleElement().asString().contains("dev_overrides");
    assertThat(fixture.folder).isEmptyDirectory();
  }
}
