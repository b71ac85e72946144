package dev.sutler.language.config;

import dev.sutler.language.address.ModulePath;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.syntax.Parser;
import dev.sutler.language.value.Text;
import java.util.Map;
import java.util.TreeMap;

/** Reads and parses a configuration's files, and keeps the text of each. Serves one load. */
final class ConfigurationLoader {
  private final ConfigurationFiles files;
  private final Map<String, String> texts = new TreeMap<>();
  private final Diagnostics diagnostics = new Diagnostics();

  ConfigurationLoader(ConfigurationFiles files) {
    this.files = files;
  }

  Configuration load() {
    ModuleReader root = new ModuleReader(ModulePath.ROOT, ".", diagnostics);
    for (String name : files.list("").stream().sorted(Text.ORDER).toList()) {
      diagnostics.collect(() -> loadFile(name, root));
    }
    if (diagnostics.hasErrors()) {
      throw new DiagnosticsException(SensitiveDefaults.conceal(diagnostics.inReadingOrder()));
    }
    return new Configuration(root.module(), new ConfigurationSnapshot(texts));
  }

  private void loadFile(String name, ModuleReader module) {
    switch (FileKind.of(name)) {
      case CONFIGURATION -> module.add(Parser.parseFile(new SourceFile(name, read(name))));
      case AUTOMATIC_VARIABLES -> read(name);
      case JSON_CONFIGURATION -> diagnostics.add(Unsupported.file(".tf.json", name));
      case OVERRIDE -> diagnostics.add(Unsupported.file("override", name));
      case IGNORED -> {}
    }
  }

  private String read(String path) {
    return texts.computeIfAbsent(path, files::read);
  }
}
