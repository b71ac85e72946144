package dev.sutler.language.config;

import dev.sutler.language.address.ProviderSource;
import java.util.List;
import java.util.Optional;

/** What one module says of providers: which it requires, and how it configures them. */
public record ModuleProviders(ProviderRequirements required, List<ProviderConfig> blocks) {
  public ModuleProviders {
    blocks = List.copyOf(blocks);
  }

  /** Throws {@link DiagnosticsException} if the name cannot be a provider's. */
  public ProviderSource sourceOf(ProviderName name) {
    return required.sourceOf(name.localName(), name.range());
  }

  Optional<ProviderConfig> block(ProviderSource source, String alias) {
    return blocks.stream().filter(block -> means(block.name(), source, alias)).findFirst();
  }

  boolean means(ProviderName name, ProviderSource source, String alias) {
    return name.alias().equals(alias) && sourceOf(name).equals(source);
  }
}
