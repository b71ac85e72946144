package dev.sutler.language.files;

import dev.sutler.language.body.JsonConfiguration;
import dev.sutler.language.body.Overrides;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.syntax.Body;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Turns the configuration files of one module, in either syntax, into bodies. */
public final class ModuleFiles {
  private final Diagnostics diagnostics;
  private final List<Body> primary = new ArrayList<>();
  private final List<Body> overrides = new ArrayList<>();
  private boolean whole = true;

  public ModuleFiles(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  /** Takes a configuration or override file. Add them in the order of their names. */
  public void add(FileKind kind, Supplier<Body> parsed) {
    Optional<Body> body = diagnostics.attempt(parsed);
    body.ifPresent(kind == FileKind.OVERRIDE ? overrides::add : primary::add);
    whole &= body.isPresent();
  }

  /** The bodies of the files that parsed, with the overrides merged in. */
  public List<Body> bodies() {
    // What an override is about may be in the file that did not parse.
    return overrides.isEmpty() || !whole
        ? List.copyOf(primary)
        : List.of(Overrides.apply(primary, overrides, diagnostics));
  }

  public static Body parse(SourceFile file) {
    return file.isJson() ? JsonConfiguration.read(file) : Parser.parseFile(file);
  }
}
