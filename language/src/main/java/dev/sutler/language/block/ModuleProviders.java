package dev.sutler.language.block;

import dev.sutler.language.address.ProviderSource;
import java.util.List;
import java.util.Optional;

/** What one module says of providers: which it requires, and how it configures them. */
public record ModuleProviders(
    ProviderRequirements required, List<ProviderConfig> blocks, List<ProviderMeta> metas) {
  public ModuleProviders {
    blocks = List.copyOf(blocks);
    metas = List.copyOf(metas);
  }

  /** The {@code provider_meta} block for the module's own resources of a provider. */
  public Optional<ProviderMeta> metaFor(ProviderSource source) {
    return metas.stream().filter(meta -> means(meta.name(), source, "")).findFirst();
  }

  /** Throws {@link DiagnosticsException} if the name cannot be a provider's. */
  public ProviderSource sourceOf(ProviderName name) {
    return required.sourceOf(name.localName(), name.range());
  }

  public Optional<ProviderConfig> block(ProviderSource source, String alias) {
    return blocks.stream().filter(block -> means(block.name(), source, alias)).findFirst();
  }

  public boolean means(ProviderName name, ProviderSource source, String alias) {
    return name.alias().equals(alias) && sourceOf(name).equals(source);
  }
}
