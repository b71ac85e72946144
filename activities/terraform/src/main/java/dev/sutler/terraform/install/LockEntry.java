package dev.sutler.terraform.install;

import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.version.Version;
import java.util.List;

/**
 * One entry of a lock file.
 *
 * @param host the one of the source's hosts under which it is recorded, and whose build it means
 */
record LockEntry(
    String host, ProviderSource source, Version version, String constraints, List<String> hashes) {
  LockEntry {
    hashes = hashes.stream().distinct().sorted().toList();
  }

  String address() {
    return PackageLayout.provider(host, source);
  }

  /** An entry without hashes pins only the version. */
  boolean accepts(ProviderBuild build) {
    return hashes.isEmpty() || build.hashes().stream().anyMatch(hashes::contains);
  }

  /** Whether a package can be judged without the archive that it came in. */
  boolean knowsFiles() {
    return hashes.stream().anyMatch(hash -> hash.startsWith(PackageHashes.OF_FILES));
  }

  String text() {
    StringBuilder text = new StringBuilder("provider \"" + address() + "\" {\n");
    if (constraints.isEmpty()) {
      text.append("  version = \"" + version + "\"\n");
    } else {
      text.append("  version     = \"" + version + "\"\n  constraints = \"" + constraints + "\"\n");
    }
    if (!hashes.isEmpty()) {
      text.append("  hashes = [\n");
      hashes.forEach(hash -> text.append("    \"" + hash + "\",\n"));
      text.append("  ]\n");
    }
    return text.append("}\n").toString();
  }
}
