package dev.sutler.terraform.provider;

import dev.sutler.language.address.ProviderAddress;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.state.ResourceObject;

/** A type of resource, data source or ephemeral resource, with the configuration that serves it. */
public record ResourceType(String name, ProviderAddress provider, ResourceSchema schema) {
  /** What the provider answered, in the form that is stored, marked as {@code like} is. */
  public ResourceObject object(Provider.Snapshot answer, Value like, boolean partial) {
    return new ResourceObject(
        provider,
        schema.version(),
        schema.mark(answer.attributes(), like),
        answer.privateData(),
        answer.identity(),
        partial);
  }
}
