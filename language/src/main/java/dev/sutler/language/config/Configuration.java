package dev.sutler.language.config;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.files.ConfigurationFiles;
import dev.sutler.language.files.FileKind;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A loaded configuration. Immutable.
 *
 * @param byPath every module, parents first
 * @param snapshot all that was read to load it
 */
public record Configuration(Map<ModulePath, ModuleConfig> byPath, ConfigurationSnapshot snapshot) {
  public Configuration {
    byPath = Collections.unmodifiableMap(new LinkedHashMap<>(byPath));
  }

  /** Loads a folder whose modules are all local. */
  public static Configuration load(Path folder) {
    return load(folder, ModuleInstaller.NONE);
  }

  /**
   * Loads the .tf files in a folder, and the modules that they call. With no .tf file, the
   * configuration {@link #isEmpty}.
   *
   * @throws DiagnosticsException with the mistakes of all files
   */
  public static Configuration load(Path folder, ModuleInstaller installer) {
    return load(ConfigurationFiles.inFolder(folder), installer, ConstInputs.none(folder));
  }

  /** Like {@link #load(Path, ModuleInstaller)}, for files that are not all in one folder. */
  public static Configuration load(
      ConfigurationFiles files, ModuleInstaller installer, ConstInputs inputs) {
    return new ConfigurationLoader(files, installer, inputs, ComputedSources.NONE).load();
  }

  /** Loads a folder and its local modules, and passes over the calls of all other modules. */
  public static Configuration loadLocal(Path folder) {
    return new ConfigurationLoader(
            ConfigurationFiles.inFolder(folder),
            ModuleInstaller.NONE,
            ConstInputs.none(folder),
            ComputedSources.NONE)
        .loadLocal();
  }

  /** Loads again what was loaded before, with no disk or network. */
  public static Configuration load(ConfigurationSnapshot snapshot) {
    return new ConfigurationLoader(
            snapshot, snapshot, ConstInputs.none(Path.of("/")), snapshot.sources())
        .load();
  }

  /** Whether there was no .tf file at all. */
  public boolean isEmpty() {
    return snapshot.list("").stream()
        .noneMatch(name -> FileKind.of(name) == FileKind.CONFIGURATION);
  }

  public ModuleConfig root() {
    return module(ModulePath.ROOT).orElseThrow();
  }

  /** Every module, parents first. */
  public List<ModuleConfig> modules() {
    return List.copyOf(byPath.values());
  }

  public Optional<ModuleConfig> module(ModulePath path) {
    return Optional.ofNullable(byPath.get(path));
  }

  /** The block that calls a module, which is declared and is not the root. */
  public ModuleCall callOf(ModulePath path) {
    return Objects.requireNonNull(module(path.parent()).orElseThrow().calls().get(path.name()));
  }

  /** The resource blocks of all modules, in the order written. */
  public List<ResourceConfig> resources() {
    return modules().stream().flatMap(module -> module.resources().values().stream()).toList();
  }

  public Optional<ResourceConfig> resource(BlockAddress address) {
    return module(address.module()).map(module -> module.resources().get(address));
  }
}
