package dev.sutler.language.config;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.files.ConfigurationFiles;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The text of a configuration's files by relative path, from which it loads again with no disk.
 * Jackson reads and writes it. It includes variable files, and so may hold secrets.
 *
 * @param modules the folder of each installed module, by {@link ModuleInstaller.Request#key}
 */
public record ConfigurationSnapshot(
    Map<String, String> files, Map<String, String> modules, ComputedSources sources)
    implements ConfigurationFiles, ModuleInstaller {
  public ConfigurationSnapshot {
    files = Collections.unmodifiableSortedMap(new TreeMap<>(files));
    modules =
        Collections.unmodifiableSortedMap(
            new TreeMap<>(Objects.requireNonNullElse(modules, Map.of())));
    sources = Objects.requireNonNullElse(sources, ComputedSources.NONE);
  }

  /** A configuration whose modules are all local. */
  public ConfigurationSnapshot(Map<String, String> files) {
    this(files, Map.of(), ComputedSources.NONE);
  }

  /** The same modules, with these files. */
  public ConfigurationSnapshot withFiles(Map<String, String> others) {
    return new ConfigurationSnapshot(others, modules, sources);
  }

  @Override
  public String install(Request request) {
    String folder = modules.get(request.key());
    return folder == null ? NONE.install(request) : folder;
  }

  @Override
  public List<String> list(String directory) {
    String prefix = directory.isEmpty() ? "" : directory + "/";
    return files.keySet().stream()
        .filter(path -> path.startsWith(prefix))
        .map(path -> path.substring(prefix.length()))
        .filter(name -> !name.contains("/"))
        .toList();
  }

  @Override
  public String read(String path) {
    String text = files.get(path);
    if (text == null) {
      throw DiagnosticsException.error(
          "unreadable-file",
          "Cannot read " + path,
          "It is not among the configuration's files.",
          null);
    }
    return text;
  }

  @Override
  public String toString() {
    return "ConfigurationSnapshot" + files.keySet();
  }
}
