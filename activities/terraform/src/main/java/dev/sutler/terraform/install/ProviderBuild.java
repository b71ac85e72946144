package dev.sutler.terraform.install;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A provider's unpacked files for this platform.
 *
 * @param checksum the {@code h1:} hash of the files as they are now
 * @param archive the {@code zh:} hash of the archive that they came in, if that is known
 * @param release the {@code zh:} hashes for all platforms that the release lists, if known
 * @param origin where they are from, to follow the word "from"
 */
record ProviderBuild(
    Path folder, String checksum, Optional<String> archive, List<String> release, String origin) {

  /** Files that lie unpacked in a folder. */
  static ProviderBuild at(Path folder, PackageHashes checksums) throws IOException {
    return new ProviderBuild(
        folder.toRealPath(),
        checksums.ofPackage(folder),
        Optional.empty(),
        List.of(),
        folder.toString());
  }

  /** The hashes that it is known to have. */
  List<String> hashes() {
    return Stream.concat(Stream.of(checksum), archive.stream()).toList();
  }

  ProviderBuild from(String otherOrigin, List<String> listed) {
    return new ProviderBuild(folder, checksum, archive, listed, otherOrigin);
  }
}
