package dev.sutler.language.config;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.diagnostic.DiagnosticsException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A loaded configuration. Immutable.
 *
 * @param snapshot all that was read to load it
 */
public record Configuration(ModuleConfig root, ConfigurationSnapshot snapshot) {

  /**
   * Loads the .tf files in a folder.
   *
   * @throws DiagnosticsException with the mistakes of all files
   */
  public static Configuration load(Path folder) {
    return load(ConfigurationFiles.inFolder(folder));
  }

  /**
   * Loads from a folder or a snapshot. With no .tf file, the configuration {@link #isEmpty}.
   *
   * @throws DiagnosticsException with the mistakes of all files
   */
  public static Configuration load(ConfigurationFiles files) {
    return new ConfigurationLoader(files).load();
  }

  /** Whether there was no .tf file at all. */
  public boolean isEmpty() {
    return snapshot.list("").stream()
        .noneMatch(name -> FileKind.of(name) == FileKind.CONFIGURATION);
  }

  /** Every module, parents first. */
  public List<ModuleConfig> modules() {
    return List.of(root);
  }

  public Optional<ModuleConfig> module(ModulePath path) {
    return modules().stream().filter(module -> module.path().equals(path)).findFirst();
  }

  /** The resource blocks of all modules, in the order written. */
  public List<ResourceConfig> resources() {
    return modules().stream().flatMap(module -> module.resources().values().stream()).toList();
  }

  public Optional<ResourceConfig> resource(BlockAddress address) {
    return module(address.module()).map(module -> module.resources().get(address));
  }
}
