package dev.sutler.terraform.provider;

import dev.sutler.language.schema.BlockSchema;
import java.util.Map;

/**
 * All that a provider offers. A plugin's maps decode a value when it is first asked for, so look
 * names up, or walk the keys, rather than copy them.
 *
 * @param configuration the provider block
 * @param identities for the resource types that have one
 */
public record ProviderSchema(
    BlockSchema configuration,
    Map<String, ResourceSchema> resources,
    Map<String, ResourceSchema> identities,
    Map<String, ResourceSchema> dataSources,
    Map<String, ResourceSchema> ephemerals,
    Map<String, FunctionSchema> functions) {

  /** The schema of a provider that takes no configuration and has only resource types. */
  public static ProviderSchema ofResources(Map<String, ResourceSchema> resources) {
    return new ProviderSchema(
        BlockSchema.of(Map.of()), resources, Map.of(), Map.of(), Map.of(), Map.of());
  }
}
