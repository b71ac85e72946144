package dev.sutler.language.config;

import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.value.JsonText;
import dev.sutler.language.value.Value;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the module sources that are not written out came to, so that a snapshot loads the same
 * modules with no variables at hand. Jackson reads and writes it.
 *
 * @param calls by the module's path
 * @param variables the root variables that went into them, each as JSON text
 */
public record ComputedSources(Map<String, Result> calls, Map<String, String> variables) {
  static final ComputedSources NONE = new ComputedSources(Map.of(), Map.of());

  /** One call's {@code source} and {@code version}. */
  public record Result(String address, @Nullable String version) {}

  public ComputedSources {
    calls = Collections.unmodifiableSortedMap(new TreeMap<>(calls));
    variables = Collections.unmodifiableSortedMap(new TreeMap<>(variables));
  }

  /** Refuses a value that would have chosen other modules than those that were loaded. */
  void requireSame(VariableConfig variable, Value value) {
    String used = variables.get(variable.name());
    if (used != null
        && !(value.isWhollyKnown() && used.equals(JsonText.write(value.deepUnmarked())))) {
      throw DiagnosticsException.error(
          "module-source-changed",
          "The modules were chosen with another value",
          "Variable \"%s\" goes into a module's source or version, and had another value when the configuration was loaded. Give that value again, or plan anew from the configuration's source. A secret cannot choose a module."
              .formatted(variable.name()),
          variable.range());
    }
  }
}
