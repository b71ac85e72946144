package dev.sutler.activities.install;

import dev.sutler.activities.journal.Refusal;
import dev.sutler.language.address.ProviderSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A folder of providers, each as an archive or unpacked. */
record FolderMirror(Path root, Checksums checksums, PackageCache cache) implements Outlet {

  @Override
  public List<Offer> offers(ProviderSource source, List<String> hosts) throws IOException {
    if (!Files.isDirectory(root)) {
      throw new Refusal(
          "The mirror %s is not a folder. Create it, or name another.".formatted(root));
    }
    Pattern packed =
        Pattern.compile(
            Layout.program(source) + "_(.+)_" + Layout.PLATFORM + "\\.zip",
            Pattern.CASE_INSENSITIVE);
    List<Offer> offers = new ArrayList<>();
    for (String host : hosts) {
      for (Path entry : entries(Layout.provider(host, source))) {
        String name = entry.getFileName().toString();
        Matcher archive = packed.matcher(name);
        Path files = entry.resolve(Layout.PLATFORM);
        if (archive.matches()) {
          Layout.version(archive.group(1))
              .ifPresent(
                  version ->
                      offers.add(
                          new Offer(host, version, () -> cache.unpack(source, version, entry))));
        } else if (Files.isDirectory(files)) {
          Layout.version(name)
              .ifPresent(
                  version ->
                      offers.add(new Offer(host, version, () -> Build.at(files, checksums))));
        }
      }
    }
    return offers;
  }

  @Override
  public String toString() {
    return root.toString();
  }

  /** What the folders with that path hold, in whichever case their names are written. */
  private List<Path> entries(String path) throws IOException {
    List<Path> found = Disk.list(root);
    for (String name : path.split("/", -1)) {
      List<Path> inner = new ArrayList<>();
      for (Path folder : found) {
        if (folder.getFileName().toString().equalsIgnoreCase(name)) {
          inner.addAll(Disk.list(folder));
        }
      }
      found = inner;
    }
    return found;
  }
}
