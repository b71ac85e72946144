package dev.sutler.activities.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.activities.registry.TestServer;
import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.config.ProviderRequirement;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.schemas.Json;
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
      "/v1/acme/demo/1.0.0/download/" + Layout.PLATFORM.replace('_', '/');

  private final TestServer server = new TestServer();
  private final ObjectNode listing = Json.newMapper().createObjectNode();
  private Workbench bench;
  private String sums;

  @BeforeEach
  void publishARelease(@TempDir Path root) throws IOException, PGPException {
    bench = new Workbench(root);
    bench.configure(registry(Workbench.OPENTOFU));
    byte[] zip = Workbench.zip("program 1.0.0");
    sums = Workbench.sha256(zip) + "  demo.zip\n" + OTHER_PLATFORM + "  other.zip\n";
    listing
        .put("filename", "demo.zip")
        .put("shasum", Workbench.sha256(zip))
        .put("download_url", "/demo.zip")
        .put("shasums_url", "/sums")
        .put("shasums_signature_url", "/sums.sig");
    listing.putArray("protocols").add("6.0");
    listing.putObject("packages").putObject(Layout.PLATFORM).put("package_size", zip.length);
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
    assertThat(bench.init().binary()).isExecutable().hasContent("program 1.0.0");
    assertThat(bench.lockFile)
        .content()
        .contains("registry.opentofu.org/acme/demo", Workbench.CHECKSUM, "zh:" + OTHER_PLATFORM);
    assertThat(bench.heard)
        .contains("complete")
        .anyMatch(line -> line.contains("signed with the key"));
  }

  @Test
  void needsNoServerOnceThePackageIsCached() throws IOException {
    InstalledProvider first = bench.init();
    Disk.delete(bench.folder.resolve(".terraform"));
    List<String> asked = server.requests();

    assertThat(bench.demo(InstallOptions.COMMAND)).isEqualTo(first);
    assertThat(server.requests()).isEqualTo(asked);
  }

  @Test
  void acceptsALockFileThatAnotherPlatformWrote() throws IOException {
    InstalledProvider first = bench.init();
    Files.writeString(
        bench.lockFile, Files.readString(bench.lockFile).replace(Workbench.CHECKSUM, "h1:theirs"));

    assertThat(bench.demo(InstallOptions.COMMAND)).isEqualTo(first);
    assertThat(bench.lockFile).content().contains("h1:theirs", Workbench.CHECKSUM);
  }

  @Test
  void initFetchesADamagedPackageAgain() throws IOException {
    Files.writeString(bench.init().binary(), "damaged");
    assertThat(bench.init().binary()).hasContent("program 1.0.0");
  }

  @Test
  void refusesAReplacedArchive() throws IOException {
    server.serve("/demo.zip", Workbench.zip("another"));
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
    Files.writeString(bench.root.resolve(".terraformrc"), registry(Workbench.TERRAFORM));
    assertRefused("no valid signature");

    bench.configure(registry(Workbench.OPENTOFU));
    bench.init();
    assertThat(bench.heard).anyMatch(line -> line.contains("no key"));
    assertThat(bench.lockFile).content().doesNotContain(OTHER_PLATFORM);
  }

  @Test
  void refusesAnOlderProtocol() throws IOException {
    listing.putArray("protocols").add("4.0");
    server.serve(LISTING, listing.toString());
    assertRefused("protocol 4.0");
  }

  @Test
  void explainsTheOtherRegistrysBuildAndTakesItOnAnUpgrade() throws IOException {
    bench.lock(Workbench.TERRAFORM, "1.0.0", "h1:theirs");
    assertThatThrownBy(bench::init).hasMessageContainingAll("the two can differ", "init -upgrade");

    assertThat(bench.upgrade()).isEqualTo(bench.demo(InstallOptions.COMMAND));
    assertThat(bench.lockFile).content().contains("h1:theirs", Workbench.CHECKSUM);
  }

  @Test
  void sendsAPrivateRegistryItsToken() throws IOException {
    bench.configure(registry("providers.test"));
    bench.environment.put("TF_TOKEN_providers_test", "secret");

    bench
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
    Path shared = bench.root.resolve("shared");
    bench.environment.put("TF_PLUGIN_CACHE_DIR", shared.toString());
    bench.init();
    Disk.delete(bench.root.resolve("cache"));

    Path cached = bench.init().binary();
    assertThat(cached).startsWith(shared);

    Files.writeString(cached, "changed");
    assertThat(bench.init().binary()).hasContent("program 1.0.0");
  }

  @Test
  void installsFromANetworkMirrorWhatItsHashesVouchFor() throws IOException {
    String folder = "/mirror/registry.opentofu.org/acme/demo/";
    String archives =
        "{\"archives\": {\"%s\": {\"url\": \"../../../../demo.zip\", \"hashes\": [\"%s\"]}}}";
    bench.methods("network_mirror { url = \"%s\" }".formatted(server.url("/mirror")));
    server.serve(folder + "index.json", "{\"versions\": {\"1.0.0\": {}}}");
    server.serve(folder + "1.0.0.json", archives.formatted(Layout.PLATFORM, "h1:other"));
    assertRefused("its server promised");

    server.serve(folder + "1.0.0.json", archives.formatted(Layout.PLATFORM, Workbench.CHECKSUM));
    assertThat(bench.init().checksum()).isEqualTo(Workbench.CHECKSUM);
  }

  @Test
  void manyInstallAtOnce() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(6);
    Callable<InstalledProvider> installing = bench::init;
    try {
      for (Future<InstalledProvider> result :
          threads.invokeAll(Collections.nCopies(6, installing))) {
        assertThat(result.get()).isEqualTo(bench.demo(InstallOptions.RUN));
      }
    } finally {
      threads.shutdownNow();
    }
    assertThat(Disk.files(bench.root)).noneMatch(file -> file.toString().contains(".partial"));
  }

  private String registry(String host) {
    return "host \"%s\" {\n services = { \"providers.v1\" = \"%s\" }\n}\n"
        .formatted(host, server.url("/v1/"));
  }

  private void assertRefused(String cause) throws IOException {
    assertThatThrownBy(() -> bench.init(">= 1"))
        .isInstanceOf(DiagnosticsException.class)
        .hasMessageContainingAll("acme/demo", "module0.tf", cause);
    assertThat(bench.folder).isEmptyDirectory();
    assertThat(Disk.files(bench.root)).noneMatch(file -> file.startsWith("cache"));
  }
}
