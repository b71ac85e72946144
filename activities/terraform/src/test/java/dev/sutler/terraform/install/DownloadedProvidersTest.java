package dev.sutler.terraform.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.base.file.Folders;
import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.block.ProviderRequirement;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.schemas.Json;
import dev.sutler.terraform.registry.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.bouncycastle.openpgp.PGPException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DownloadedProvidersTest {
  private static final Author AUTHOR = new Author();
  private static final String OTHER_PLATFORM = "ab".repeat(32);
  private static final String LISTING =
      "/v1/acme/demo/1.0.0/download/" + PackageLayout.PLATFORM.replace('_', '/');

  private final TestServer server = new TestServer();
  private final ObjectNode listing = Json.newMapper().createObjectNode();
  private InstallFixture fixture;
  private String sums;

  @BeforeEach
  void publishARelease(@TempDir Path root) throws IOException, PGPException {
    fixture = new InstallFixture(root);
    fixture.configure(registry(InstallFixture.OPENTOFU));
    byte[] zip = InstallFixture.zip("program 1.0.0");
    sums = InstallFixture.sha256(zip) + "  demo.zip\n" + OTHER_PLATFORM + "  other.zip\n";
    listing
        .put("filename", "demo.zip")
        .put("shasum", InstallFixture.sha256(zip))
        .put("download_url", "/demo.zip")
        .put("shasums_url", "/sums")
        .put("shasums_signature_url", "/sums.sig");
    listing.putArray("protocols").add("6.0");
    listing.putObject("packages").putObject(PackageLayout.PLATFORM).put("package_size", zip.length);
    listing
        .putObject("signing_keys")
        .putArray("gpg_public_keys")
        .addObject()
        .put("ascii_armor", AUTHOR.publicKey());
    server.serve(
        "/v1/acme/demo/versions",
        "{\"versions\": [{\"version\": \"0.9.0\"}, {\"version\": \"1.0.0\"}]}");
    server.serve(LISTING, listing.toString());
    server.serve("/demo.zip", zip);
    server.serve("/sums", sums);
    server.serve("/sums.sig", AUTHOR.sign(sums));
  }

  @AfterEach
  void stopTheServer() {
    server.close();
  }

  @Test
  void installsASignedReleaseAndLocksEveryPlatform() {
    assertThat(fixture.init().binary()).isExecutable().hasContent("program 1.0.0");
    assertThat(fixture.lockFile)
        .content()
        .contains(
            "registry.opentofu.org/acme/demo", InstallFixture.CHECKSUM, "zh:" + OTHER_PLATFORM);
    assertThat(fixture.heard)
        .contains("complete")
        .anyMatch(line -> line.contains("signed with the key"));
  }

  @Test
  void needsNoServerOnceThePackageIsCached() throws IOException {
    InstalledProvider first = fixture.init();
    Folders.delete(fixture.folder.resolve(".terraform"));
    List<String> asked = server.requests();

    assertThat(fixture.demo(InstallOptions.COMMAND)).isEqualTo(first);
    assertThat(server.requests()).isEqualTo(asked);
  }

  @Test
  void acceptsALockFileThatAnotherPlatformWrote() throws IOException {
    InstalledProvider first = fixture.init();
    Files.writeString(
        fixture.lockFile,
        Files.readString(fixture.lockFile).replace(InstallFixture.CHECKSUM, "h1:theirs"));

    assertThat(fixture.demo(InstallOptions.COMMAND)).isEqualTo(first);
    assertThat(fixture.lockFile).content().contains("h1:theirs", InstallFixture.CHECKSUM);
  }

  @Test
  void initFetchesADamagedPackageAgain() throws IOException {
    Files.writeString(fixture.init().binary(), "damaged");
    assertThat(fixture.init().binary()).hasContent("program 1.0.0");
  }

  @Test
  void refusesAReplacedArchive() throws IOException {
    server.serve("/demo.zip", InstallFixture.zip("another"));
    assertRefused("its server promised");
  }

  @Test
  void refusesAChecksumThatIsNotInTheSignedList() throws IOException {
    server.serve(LISTING, listing.put("shasum", OTHER_PLATFORM).toString());
    assertRefused("SHA256SUMS");
  }

  @Test
  void refusesAListThatChangedAfterItWasSigned() throws IOException {
    server.serve("/sums", sums + "\n");
    assertRefused("no valid signature");
  }

  @Test
  void refusesAStrangersSignature() throws IOException, PGPException {
    server.serve("/sums.sig", new Author().sign(sums));
    assertRefused("no valid signature");
  }

  @Test
  void refusesASignatureThatIsNone() throws IOException {
    server.serve("/sums.sig", "<html>Moved</html>");
    assertRefused("signature");
  }

  @Test
  void onlyOpenTofusRegistryMayLackAKey() throws IOException {
    listing.remove("signing_keys");
    server.serve(LISTING, listing.toString());
    Files.writeString(fixture.root.resolve(".terraformrc"), registry(InstallFixture.TERRAFORM));
    assertRefused("no valid signature");

    fixture.configure(registry(InstallFixture.OPENTOFU));
    fixture.init();
    assertThat(fixture.heard).anyMatch(line -> line.contains("no key"));
    assertThat(fixture.lockFile).content().contains("zh:" + OTHER_PLATFORM);
  }

  @Test
  void refusesAnOlderProtocol() throws IOException {
    listing.putArray("protocols").add("4.0");
    server.serve(LISTING, listing.toString());
    assertRefused("protocol 4.0");
  }

  @Test
  void explainsTheOtherRegistrysBuildAndTakesItOnAnUpgrade() throws IOException {
    fixture.lock(InstallFixture.TERRAFORM, "1.0.0", "h1:theirs");
    assertThatThrownBy(fixture::init)
        .hasMessageContainingAll("the two can differ", "init -upgrade");

    assertThat(fixture.upgrade()).isEqualTo(fixture.demo(InstallOptions.COMMAND));
    assertThat(fixture.lockFile).content().contains("h1:theirs", InstallFixture.CHECKSUM);
  }

  @Test
  void sendsAPrivateRegistryItsToken() throws IOException {
    fixture.configure(registry("providers.test"));
    fixture.environment.put("TF_TOKEN_providers_test", "secret");

    fixture
        .installer()
        .install(
            List.of(
                ProviderRequirement.any(ProviderSource.parse("providers.test/acme/demo"), null)),
            InstallOptions.COMMAND);

    assertThat(server.requests())
        .isNotEmpty()
        .allMatch(request -> request.endsWith("Bearer secret"));
  }

  @Test
  void fillsThePluginCacheAndTrustsItOnlyByTheLockFile() throws IOException {
    Path shared = fixture.root.resolve("shared");
    fixture.environment.put("TF_PLUGIN_CACHE_DIR", shared.toString());
    fixture.init();
    Folders.delete(fixture.root.resolve("cache"));

    Path cached = fixture.init().binary();
    assertThat(cached).startsWith(shared);

    Files.writeString(cached, "changed");
    assertThat(fixture.init().binary()).hasContent("program 1.0.0");
  }

  @Test
  void installsFromANetworkMirrorWhatItsHashesVouchFor() throws IOException {
    String folder = "/mirror/registry.opentofu.org/acme/demo/";
    String archives =
        "{\"archives\": {\"%s\": {\"url\": \"../../../../demo.zip\", \"hashes\": [\"%s\"]}}}";
    fixture.methods("network_mirror { url = \"%s\" }".formatted(server.url("/mirror")));
    server.serve(folder + "index.json", "{\"versions\": {\"1.0.0\": {}}}");
    server.serve(folder + "1.0.0.json", archives.formatted(PackageLayout.PLATFORM, "h1:other"));
    assertRefused("its server promised");

    server.serve(
        folder + "1.0.0.json", archives.formatted(PackageLayout.PLATFORM, InstallFixture.CHECKSUM));
    assertThat(fixture.init().checksum()).isEqualTo(InstallFixture.CHECKSUM);
  }

  @Test
  void manyInstallAtOnce() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(6);
    Callable<InstalledProvider> installing = fixture::init;
    try {
      for (Future<InstalledProvider> result :
          threads.invokeAll(Collections.nCopies(6, installing))) {
        assertThat(result.get()).isEqualTo(fixture.demo(InstallOptions.RUN));
      }
    } finally {
      threads.shutdownNow();
    }
    assertThat(Folders.files(fixture.root)).noneMatch(file -> file.toString().contains(".partial"));
  }

  private String registry(String host) {
    return "host \"%s\" {\n services = { \"providers.v1\" = \"%s\" }\n}\n"
        .formatted(host, server.url("/v1/"));
  }

  private void assertRefused(String cause) throws IOException {
    assertThatThrownBy(() -> fixture.init(">= 1"))
        .isInstanceOf(DiagnosticsException.class)
        .hasMessageContainingAll("acme/demo", "module0.tf", cause);
    assertThat(fixture.folder).isEmptyDirectory();
    assertThat(Folders.files(fixture.root)).noneMatch(file -> file.startsWith("cache"));
  }
}
