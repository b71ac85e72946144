package dev.sutler.server;

import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.block.ProviderRequirement;
import dev.sutler.runtime.session.ProviderSupply;
import dev.sutler.terraform.install.InstallOptions;
import dev.sutler.terraform.install.InstalledProviders;
import dev.sutler.terraform.provider.ProviderSchema;
import dev.sutler.terraform.provider.Providers;
import dev.sutler.terraform.statefile.SchemaLookup;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Providers' schemas for a state file that comes or goes with no configuration, and so names no
 * versions: those of the newest that the worker can install. For one thread.
 *
 * @param folder one with no lock file, in which providers start
 */
record WorkerSchemas(ProviderSupply supply, Path folder, Map<ProviderSource, ProviderSchema> known)
    implements SchemaLookup {
  WorkerSchemas(ProviderSupply supply, Path folder) {
    this(supply, folder, new HashMap<>());
  }

  @Override
  public ProviderSchema of(ProviderSource provider) {
    return known.computeIfAbsent(provider, this::load);
  }

  private ProviderSchema load(ProviderSource source) {
    List<ProviderRequirement> needs =
        source.isBuiltIn() ? List.of() : List.of(ProviderRequirement.any(source, null));
    InstalledProviders installed = supply.install(needs, folder, InstallOptions.RUN, line -> {});
    try (Providers providers = supply.open(installed, folder, 1, secret -> {})) {
      return providers.schema(source, null);
    }
  }
}
