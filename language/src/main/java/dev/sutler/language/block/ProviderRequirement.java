package dev.sutler.language.block;

import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.diagnostic.SourceRange;
import org.jspecify.annotations.Nullable;

/**
 * One need for a provider.
 *
 * @param versions the constraint as written, or "" for any version; the installer judges it
 * @param range where the need arises, unless only the state has it
 */
public record ProviderRequirement(
    ProviderSource source, String versions, @Nullable SourceRange range) {

  /** The need of a block, or of the state, which any version meets. */
  public static ProviderRequirement any(ProviderSource source, @Nullable SourceRange range) {
    return new ProviderRequirement(source, "", range);
  }
}
