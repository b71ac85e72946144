package dev.sutler.terraform.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.digest.Sha256;
import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.block.ProviderRequirement;
import dev.sutler.language.diagnostic.SourceFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A user's folder, home and caches, for installing the provider acme/demo. */
final class InstallFixture {
  static final ProviderSource DEMO = ProviderSource.parse("acme/demo");
  static final String TERRAFORM = "registry.terraform.io";
  static final String OPENTOFU = "registry.opentofu.org";
  static final String PROGRAM = "terraform-provider-demo";

  /** What Terraform 1.15.5 records for {@code files("program 1.0.0")}. */
  static final String CHECKSUM = "h1:6n1IqizdOLHWqKP1/1aVg7NRAb/MN8t5A/0/5dNHglM=";

  final Path root;
  final Path folder;
  final Path lockFile;
  final Map<String, String> environment = new HashMap<>();
  final List<String> heard = new CopyOnWriteArrayList<>();

  InstallFixture(Path root) throws IOException {
    this.root = Files.createDirectories(root).toRealPath();
    this.folder = Files.createDirectory(this.root.resolve("project"));
    this.lockFile = folder.resolve(LockFile.NAME);
    environment.put("HOME", root.toString());
    environment.put("XDG_DATA_DIRS", root.resolve("share").toString());
    configure("");
  }

  /** Whatever a test says, the public registry is looked for on loopback. */
  void configure(String text) throws IOException {
    String closed = "host \"%s\" {\n services = {}\n}\n".formatted(OPENTOFU);
    Files.writeString(root.resolve(".terraformrc"), closed + text);
  }

  void methods(String text) throws IOException {
    configure("provider_installation {\n" + text + "\n}\n");
  }

  static Map<String, String> files(String program) {
    return new TreeMap<>(Map.of(PROGRAM, program, "LICENSE", "free", "docs/index.md", "read"));
  }

  static byte[] zip(String program) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> file : files(program).entrySet()) {
        ZipEntry entry = new ZipEntry(file.getKey());
        entry.setTime(0);
        zip.putNextEntry(entry);
        zip.write(file.getValue().getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  static String sha256(byte[] bytes) {
    return HexFormat.of().formatHex(Sha256.newDigest().digest(bytes));
  }

  /** Puts a version into a folder below the root, and returns its program. */
  Path unpacked(String mirror, String host, String version) throws IOException {
    Path place =
        root.resolve(mirror + "/" + host + "/acme/demo/" + version + "/" + PackageLayout.PLATFORM);
    Files.createDirectories(place.resolve("docs"));
    for (Map.Entry<String, String> file : files("program " + version).entrySet()) {
      Files.writeString(place.resolve(file.getKey()), file.getValue());
    }
    place.resolve(PROGRAM).toFile().setExecutable(true);
    return place.resolve(PROGRAM);
  }

  void lock(String host, String version, String hash) throws IOException {
    Files.writeString(
        lockFile,
        "provider \"%s/acme/demo\" {\n version = \"%s\"\n hashes = [\"%s\"]\n}\n"
            .formatted(host, version, hash));
  }

  InstalledProvider init(String... constraints) {
    return demo(InstallOptions.init(false, List.of()), constraints);
  }

  InstalledProvider upgrade(String... constraints) {
    return demo(InstallOptions.init(true, List.of()), constraints);
  }

  InstalledProvider demo(InstallOptions options, String... constraints) {
    return Objects.requireNonNull(install(options, constraints).bySource().get(DEMO));
  }

  /** Each constraint is in a file of its own: module0.tf, module1.tf and so on. */
  InstalledProviders install(InstallOptions options, String... constraints) {
    List<ProviderRequirement> needs = new ArrayList<>();
    needs.add(ProviderRequirement.any(ProviderSource.TERRAFORM, null));
    needs.add(ProviderRequirement.any(DEMO, null));
    for (int i = 0; i < constraints.length; i++) {
      needs.add(
          new ProviderRequirement(
              DEMO, constraints[i], new SourceFile("module" + i + ".tf", "version").range(0, 7)));
    }
    return installer().install(needs, options);
  }

  ProviderInstaller installer() {
    return new ProviderInstaller(
        folder,
        environment,
        root.resolve("cache"),
        new InstallListener() {
          @Override
          public void notice(String line) {
            heard.add(line);
          }

          @Override
          public void downloading(String provider, long received, long total) {
            heard.add(received == total ? "complete" : "under way");
          }
        });
  }
}
