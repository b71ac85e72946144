package dev.sutler.server.settings;

import dev.sutler.base.text.Wildcard;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Chooses what steps and providers inherit from the worker, whose other variables may be its
 * credentials.
 */
public final class StepEnvironment {
  private static final Set<String> ALWAYS =
      Set.of("PATH", "HOME", "USER", "LOGNAME", "SHELL", "LANG", "LC_ALL", "TZ", "TMPDIR");

  /** What finds providers, and the way to their registries. */
  static final List<String> FOR_PROVIDERS =
      List.of(
          "TF_CLI_CONFIG_FILE", "TF_PLUGIN_CACHE_*", "XDG_*", "SSL_CERT_*", "*_PROXY", "*_proxy");

  private StepEnvironment() {}

  static Map<String, String> select(
      String setting, List<String> names, SettingVariables variables) {
    if (!names.stream().allMatch(name -> name.matches("[\\w*]+"))) {
      throw new SettingsException(
          setting
              + " must be a list of variables' names, with commas between them and * as the only wildcard.");
    }
    Map<String, String> chosen = new TreeMap<>(variables.file());
    chosen.putAll(variables.environment());
    chosen
        .keySet()
        .removeIf(name -> !ALWAYS.contains(name) && !names.contains(name) && !fits(name, names));
    return Collections.unmodifiableMap(chosen);
  }

  /** Those of a caller's variables that the names choose. No wildcard takes a machine's own. */
  public static List<String> named(List<String> names, Set<String> variables) {
    return variables.stream()
        .filter(name -> names.contains(name) || (!ALWAYS.contains(name) && fits(name, names)))
        .toList();
  }

  // Sutler's own settings hold its credentials, so no wildcard reaches them.
  private static boolean fits(String name, List<String> patterns) {
    return !name.startsWith("SUTLER_")
        && !name.startsWith("TEMPORAL_")
        && patterns.stream().anyMatch(pattern -> Wildcard.matches(pattern, name));
  }
}
