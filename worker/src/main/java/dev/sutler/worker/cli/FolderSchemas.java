package dev.sutler.worker.cli;

import dev.sutler.activities.provider.ProviderSchema;
import dev.sutler.activities.provider.Providers;
import dev.sutler.activities.sandbox.Sandboxes;
import dev.sutler.activities.session.ProviderSupply;
import dev.sutler.activities.state.State;
import dev.sutler.activities.statefile.Schemas;
import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.config.ProviderRequirement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Schemas, of the versions that a plan in the user's folder would choose. */
final class FolderSchemas implements Schemas {
  private final Context context;
  private final Map<ProviderSource, ProviderSchema> known = new HashMap<>();

  FolderSchemas(Context context) {
    this.context = context;
  }

  @Override
  public ProviderSchema of(ProviderSource provider) {
    return known.computeIfAbsent(
        provider,
        source -> {
          try (Providers providers = open(source)) {
            return providers.schema(source, null);
          }
        });
  }

  private Providers open(ProviderSource source) {
    if (source.isBuiltIn()) {
      return Providers.builtIn(new Sandboxes(context.settings().home().sandboxes()));
    }
    Folder folder = new Folder(context);
    List<ProviderRequirement> needs =
        new ArrayList<>(ProviderSupply.needsOf(folder.configuration(), State.EMPTY));
    needs.removeIf(need -> !need.source().equals(source));
    needs.add(ProviderRequirement.any(source, null));
    return folder.providers(needs);
  }
}
