package dev.sutler.activities.install;

import dev.sutler.language.config.ProviderRequirement;
import dev.sutler.language.config.Unsupported;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/** Provides the plugins that a configuration and its state need. */
public final class ProviderInstaller {
  /**
   * An installer for the root module in {@code folder}.
   *
   * @param environment the user's, which names the CLI configuration, caches and proxies
   * @param cache Sutler's cache folder
   */
  public ProviderInstaller(
      Path folder, Map<String, String> environment, Path cache, InstallListener listener) {}

  /**
   * Chooses a version of each provider, fetches what is missing, and verifies all.
   *
   * @param requirements of every module, of every block that uses a provider, and of the state; a
   *     provider may be among them many times, and may be built in
   * @throws DiagnosticsException with every provider that cannot be had
   */
  public InstalledProviders install(
      Collection<ProviderRequirement> requirements, InstallOptions options) {
    Diagnostics diagnostics = new Diagnostics();
    requirements.stream()
        .filter(need -> !need.source().isBuiltIn())
        .forEach(need -> diagnostics.add(Unsupported.feature("Provider plugins", need.range())));
    diagnostics.throwIfErrors();
    return new InstalledProviders(new TreeMap<>(), "");
  }
}
