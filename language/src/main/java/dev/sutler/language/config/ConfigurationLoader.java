package dev.sutler.language.config;

import dev.sutler.language.address.ModulePath;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.files.ConfigurationFiles;
import dev.sutler.language.files.FileKind;
import dev.sutler.language.files.ModuleFiles;
import dev.sutler.language.files.SensitiveDefaults;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Identifiers;
import dev.sutler.language.value.Heap;
import dev.sutler.language.value.Text;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Reads and parses a configuration's files, and keeps the text of each. Serves one load. */
final class ConfigurationLoader {
  private final ConfigurationFiles files;
  private final Map<String, String> texts = new TreeMap<>();
  private final Map<String, Body> parsed = new HashMap<>();
  private final Set<String> faultyFolders = new HashSet<>();
  private final Diagnostics diagnostics = new Diagnostics();

  private final Map<ModulePath, ModuleConfig> modules = new LinkedHashMap<>();
  private final ModuleFolders folders;
  private final ModuleSources sources;
  private long size;
  private boolean onlyLocal;

  ConfigurationLoader(
      ConfigurationFiles files,
      ModuleInstaller installer,
      ConstInputs inputs,
      ComputedSources earlier) {
    this.files = files;
    this.folders = new ModuleFolders(installer);
    this.sources = new ModuleSources(modules, this::loaded, inputs, earlier);
  }

  Configuration loadLocal() {
    onlyLocal = true;
    return load();
  }

  Configuration load() {
    loadCallsOf(loadModule(ModulePath.ROOT, "", files.list("")));
    if (diagnostics.hasErrors()) {
      throw new DiagnosticsException(SensitiveDefaults.conceal(diagnostics.inReadingOrder()));
    }
    return loaded();
  }

  private Configuration loaded() {
    return new Configuration(
        modules, new ConfigurationSnapshot(texts, folders.installed(), sources.computed()));
  }

  private ModuleConfig withComputedSources(ModuleConfig module) {
    Map<String, ModuleCall> calls = new LinkedHashMap<>(module.calls());
    // A source may need a variable that only a run is given.
    Diagnostics ofSources = onlyLocal ? new Diagnostics() : diagnostics;
    // After a mistake, what a source refers to may not have been read.
    calls.replaceAll(
        (name, call) ->
            call.computedFrom()
                .filter(written -> !diagnostics.hasErrors())
                .flatMap(written -> ofSources.attempt(() -> sources.resolve(call, written)))
                .orElse(call));
    ModuleConfig resolved = module.withCalls(calls);
    modules.put(module.path(), resolved);
    return resolved;
  }

  private void loadCallsOf(ModuleConfig caller) {
    for (ModuleCall call : withComputedSources(caller).calls().values()) {
      if (!call.source().address().isEmpty()
          && (call.source().isLocal() || !onlyLocal)
          && Identifiers.isValid(call.path().name())
          && !((folders.isFull() || size > Heap.configurationSize()) && diagnostics.hasErrors())) {
        diagnostics.collect(() -> loadCall(call));
      }
    }
  }

  private void loadCall(ModuleCall call) {
    String folder = folders.locate(call);
    int errorsBefore = diagnostics.errorCount();
    ModuleConfig module = loadModule(call.path(), folder, list(folder, call));
    // A file with a mistake may declare variables that were not read.
    if (diagnostics.errorCount() > errorsBefore) {
      faultyFolders.add(folder);
    }
    if (!faultyFolders.contains(folder)) {
      call.checkInputs(module, diagnostics);
    }
    loadCallsOf(module);
  }

  private List<String> list(String folder, ModuleCall call) {
    try {
      return files.list(folder);
    } catch (DiagnosticsException e) {
      throw DiagnosticsException.error(
          "unreadable-module",
          "Cannot read the module in " + folder,
          e.diagnostics().get(0).detail(),
          call.source().range());
    }
  }

  private ModuleConfig loadModule(ModulePath path, String folder, List<String> names) {
    ModuleReader reader = new ModuleReader(path, folder.isEmpty() ? "." : folder, diagnostics);
    ModuleFiles bodies = new ModuleFiles(diagnostics);
    for (String name : names.stream().sorted(Text.ORDER).toList()) {
      FileKind kind = FileKind.of(name);
      String file = folder.isEmpty() ? name : folder + "/" + name;
      if (kind == FileKind.CONFIGURATION || kind == FileKind.OVERRIDE) {
        bodies.add(kind, () -> parse(file));
      } else if (kind == FileKind.AUTOMATIC_VARIABLES && path.isRoot()) {
        diagnostics.collect(() -> read(file));
      }
    }
    bodies.bodies().forEach(reader::add);
    ModuleConfig module = reader.module();
    modules.put(path, module);
    return module;
  }

  private Body parse(String path) {
    return parsed.computeIfAbsent(
        path, file -> ModuleFiles.parse(new SourceFile(file, read(file))));
  }

  private String read(String path) {
    return texts.computeIfAbsent(path, this::readWithinLimit);
  }

  private String readWithinLimit(String path) {
    String text = files.read(path);
    size += text.length();
    if (size > Heap.configurationSize()) {
      throw DiagnosticsException.error(
          "limit-exceeded",
          "The configuration is too large",
          "Its files, with those of its modules, pass the limit of %d MiB. Split the stack, or %s."
              .formatted(Heap.configurationSize() >> 20, Heap.REMEDY),
          null);
    }
    return text;
  }
}
