package dev.sutler.terraform.statefile;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.terraform.provider.ProviderSchema;
import dev.sutler.terraform.provider.ResourceSchema;
import java.util.Optional;

/** Providers' schemas. A state file does not say which attributes are dynamic, nor every secret. */
@FunctionalInterface
public interface SchemaLookup {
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
