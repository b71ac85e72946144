package dev.sutler.activities.statefile;

import dev.sutler.activities.provider.ProviderSchema;
import dev.sutler.activities.provider.ResourceSchema;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.address.ResourceMode;
import java.util.Optional;

/** Providers' schemas. A state file does not say which attributes are dynamic, nor every secret. */
@FunctionalInterface
public interface Schemas {
  /** Throws, with a message for the user, if the provider cannot be had. */
  ProviderSchema of(ProviderSource provider);

  /** Empty if the provider has no such type. */
  default Optional<ResourceSchema> find(ProviderSource provider, InstanceAddress address) {
    ProviderSchema schema = of(provider);
    return Optional.ofNullable(
        (address.mode() == ResourceMode.DATA ? schema.dataSources() : schema.resources())
            .get(address.type()));
  }
}
