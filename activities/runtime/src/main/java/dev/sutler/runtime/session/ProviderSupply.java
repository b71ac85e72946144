package dev.sutler.runtime.session;

import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.block.ProviderRequirement;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.ProviderWiring;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.install.InstallListener;
import dev.sutler.terraform.install.InstallOptions;
import dev.sutler.terraform.install.InstalledProviders;
import dev.sutler.terraform.install.ProviderInstaller;
import dev.sutler.terraform.plugin.PluginBinary;
import dev.sutler.terraform.plugin.Plugins;
import dev.sutler.terraform.provider.ProviderProcesses;
import dev.sutler.terraform.provider.Providers;
import dev.sutler.terraform.sandbox.Sandboxes;
import dev.sutler.terraform.state.State;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Installs the providers that a configuration and a state need, for a worker or a command.
 *
 * @param cache Sutler's cache folder
 * @param environment what providers get, unless a run works in the user's folder
 * @param forInstalling the same with the registries' tokens, which are not for providers
 */
public record ProviderSupply(
    Sandboxes sandboxes,
    Plugins plugins,
    Path cache,
    Map<String, String> environment,
    Map<String, String> forInstalling) {
  public ProviderSupply(
      Sandboxes sandboxes,
      Path cache,
      Map<String, String> environment,
      Map<String, String> forInstalling) {
    this(
        sandboxes,
        new Plugins(cache.resolve("plugins")),
        cache,
        Map.copyOf(environment),
        Map.copyOf(forInstalling));
  }

  /** The needs that only a plugin can meet. */
  public static List<ProviderRequirement> needsOf(Configuration configuration, State state) {
    return Stream.concat(
            new ProviderWiring(configuration).requirements().stream(),
            state.instances().stream()
                .map(instance -> instance.object().provider().source())
                .distinct()
                .map(source -> ProviderRequirement.any(source, null)))
        .filter(need -> !need.source().isBuiltIn())
        .toList();
  }

  /** The same supply with the variables of a user. */
  ProviderSupply with(Map<String, String> variables) {
    return new ProviderSupply(sandboxes, plugins, cache, variables, variables);
  }

  /** The same supply, whose providers also get these variables. */
  ProviderSupply plus(Map<String, String> variables) {
    Map<String, String> all = new HashMap<>(environment);
    all.putAll(variables);
    return new ProviderSupply(sandboxes, plugins, cache, all, forInstalling);
  }

  /** Throws {@link DiagnosticsException} with every provider that cannot be had. */
  public InstalledProviders install(
      List<ProviderRequirement> needs,
      Path folder,
      InstallOptions options,
      InstallListener listener) {
    return needs.isEmpty()
        ? new InstalledProviders(new TreeMap<>(), "")
        : new ProviderInstaller(folder, forInstalling, cache, listener).install(needs, options);
  }

  /**
   * The installed providers, of which none is started until it is needed. The caller closes them.
   */
  public Providers open(
      InstalledProviders installed, Path folder, int parallelism, Consumer<Value> secrets) {
    Map<ProviderSource, ProviderProcesses> processes = new HashMap<>();
    installed
        .bySource()
        .forEach(
            (source, provider) -> {
              PluginBinary binary = new PluginBinary(source.toString(), provider.binary());
              processes.put(
                  source,
                  new ProviderProcesses(
                      () -> plugins.schema(binary),
                      () -> plugins.start(binary, folder, environment)));
            });
    return new Providers(sandboxes, processes, parallelism, secrets);
  }

  @Override
  public String toString() {
    return "providers from " + cache;
  }
}
