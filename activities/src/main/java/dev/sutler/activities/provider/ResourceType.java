package dev.sutler.activities.provider;

import dev.sutler.activities.state.ResourceObject;
import dev.sutler.language.value.Value;

/** A resource type with the provider that serves it. */
public record ResourceType(String name, Provider provider, ResourceSchema schema) {

  /** What the provider answered, in the form that is stored, marked as {@code like} is. */
  public ResourceObject object(Provider.Snapshot answer, Value like, boolean partial) {
    return new ResourceObject(
        provider.source(),
        schema.version(),
        schema.mark(answer.attributes(), like),
        answer.privateData(),
        partial);
  }
}
