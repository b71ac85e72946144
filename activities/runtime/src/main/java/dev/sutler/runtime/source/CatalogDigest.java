package dev.sutler.runtime.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.digest.Digest;
import dev.sutler.base.digest.FileDigests;
import dev.sutler.base.digest.Sha256;
import dev.sutler.language.config.ConfigurationSnapshot;
import dev.sutler.terraform.module.Modules;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HexFormat;
import java.util.SortedMap;
import java.util.TreeMap;

/** Names the content of a catalog entry: its files and its local modules, but no fetched module. */
final class CatalogDigest {
  private CatalogDigest() {}

  /**
   * The same for an entry and for a run's copy of it.
   *
   * @param folder the configuration's folder
   * @param configuration counts instead of its files, since a run evaluates it and not them
   */
  static String of(Path folder, Collection<Path> files, ConfigurationSnapshot configuration) {
    SortedMap<String, String> hashes = new TreeMap<>();
    configuration.files().entrySet().stream()
        .filter(file -> isOwn(file.getKey()))
        .forEach(file -> hashes.put(file.getKey(), hash(file.getValue())));
    for (Path file : files) {
      String name = folder.normalize().relativize(file.normalize()).toString();
      if (isOwn(name) && Files.isRegularFile(file)) {
        hashes.computeIfAbsent(name, absent -> FileDigests.of(file));
      }
    }
    Digest digest = new Digest();
    hashes.forEach((name, hash) -> digest.add(name, hash));
    return "sha256:" + digest.finish();
  }

  private static boolean isOwn(String name) {
    return !name.startsWith(Modules.FOLDER + "/");
  }

  private static String hash(String text) {
    return HexFormat.of().formatHex(Sha256.newDigest().digest(text.getBytes(UTF_8)));
  }
}
