package dev.sutler.terraform.registry;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.http.Urls;
import dev.sutler.terraform.registry.InstallationMethod.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Terraform's own settings for a user: tokens, services of hosts, and where providers come from.
 */
public final class CliConfiguration {
  private static final String TOKEN_PREFIX = "TF_TOKEN_";

  private final Map<String, String> tokens = new HashMap<>();
  private final Map<String, Map<String, String>> services = new HashMap<>();
  private final List<InstallationMethod> installation = new ArrayList<>();
  private @Nullable Path pluginCache;

  private CliConfiguration() {}

  /**
   * Reads the file that {@code TF_CLI_CONFIG_FILE} names, or else {@code ~/.terraformrc} and the
   * files in {@code ~/.terraform.d}, where {@code terraform login} keeps its tokens. The
   * environment's own settings win over those.
   *
   * @throws NonRetryableException if a file is malformed; it names the place and quotes nothing
   */
  public static CliConfiguration read(Map<String, String> environment) {
    CliConfiguration settings = new CliConfiguration();
    for (Path file : CliConfigurationFile.find(environment)) {
      settings.add(file, environment);
    }
    new TreeMap<>(environment)
        .forEach(
            (name, value) -> {
              if (name.startsWith(TOKEN_PREFIX) && !value.isBlank()) {
                String host =
                    name.substring(TOKEN_PREFIX.length()).replace("__", "-").replace('_', '.');
                settings.tokens.put(Urls.hostKey(host), value.strip());
              }
            });
    String cache = environment.getOrDefault("TF_PLUGIN_CACHE_DIR", "");
    if (!cache.isEmpty()) {
      settings.pluginCache = Path.of(cache);
    }
    return settings;
  }

  public Optional<String> token(String host) {
    return Optional.ofNullable(tokens.get(Urls.hostKey(host)));
  }

  /** The URL of each service by its id, if a {@code host} block takes the place of discovery. */
  public Optional<Map<String, String>> services(String host) {
    return Optional.ofNullable(services.get(Urls.hostKey(host)));
  }

  /** In the order written; empty without a {@code provider_installation} block. */
  public List<InstallationMethod> providerInstallation() {
    return List.copyOf(installation);
  }

  public Optional<Path> pluginCache() {
    return Optional.ofNullable(pluginCache);
  }

  private void add(Path file, Map<String, String> environment) {
    for (CliSetting setting : CliConfigurationFile.read(file, environment)) {
      switch (setting.name()) {
        case "credentials" -> setting.children().forEach(this::addToken);
        case "host" -> setting.children().forEach(this::addHost);
        case "plugin_cache_dir" -> pluginCache = Path.of(setting.text());
        case "provider_installation" ->
            setting.children().forEach(method -> addMethod(method, file));
        default -> {} // The others steer Terraform's own program, such as its check for updates.
      }
    }
  }

  private void addToken(CliSetting host) {
    host.child("token").ifPresent(token -> tokens.put(Urls.hostKey(host.name()), token.text()));
  }

  private void addHost(CliSetting host) {
    Map<String, String> urls = new TreeMap<>();
    host.child("services")
        .ifPresent(
            all -> all.children().forEach(service -> urls.put(service.name(), service.text())));
    services.put(Urls.hostKey(host.name()), Collections.unmodifiableMap(urls));
  }

  private void addMethod(CliSetting method, Path file) {
    switch (method.name()) {
      case "direct" -> addMethod(Kind.DIRECT, "", method);
      case "filesystem_mirror" ->
          addMethod(Kind.FILESYSTEM_MIRROR, required(method, "path", file), method);
      case "network_mirror" ->
          addMethod(Kind.NETWORK_MIRROR, required(method, "url", file), method);
      case "dev_overrides" -> {
        for (CliSetting provider : method.children()) {
          installation.add(
              new InstallationMethod(
                  Kind.DEV_OVERRIDES, provider.text(), List.of(provider.name()), List.of()));
        }
      }
      default ->
          throw new NonRetryableException(
              "%s: Sutler does not support \"%s\" in provider_installation. Use direct, filesystem_mirror or network_mirror."
                  .formatted(file, method.name()));
    }
  }

  private void addMethod(Kind kind, String location, CliSetting method) {
    installation.add(
        new InstallationMethod(kind, location, method.texts("include"), method.texts("exclude")));
  }

  private static String required(CliSetting method, String name, Path file) {
    return method
        .child(name)
        .map(CliSetting::text)
        .orElseThrow(
            () ->
                new NonRetryableException(
                    "%s: %s needs a \"%s\".".formatted(file, method.name(), name)));
  }
}
