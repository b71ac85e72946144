package dev.sutler.activities.provider;

import dev.sutler.activities.sandbox.Sandboxes;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.diagnostic.Suggestions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The providers that a run can use. */
public final class Providers {
  private final Map<String, ResourceType> types = new TreeMap<>();

  public Providers(List<Provider> providers) {
    for (Provider provider : providers) {
      provider
          .schema()
          .resources()
          .forEach((name, schema) -> types.put(name, new ResourceType(name, provider, schema)));
    }
  }

  /** The providers of {@code terraform_data} and {@code sutler_sandbox}. */
  public static Providers builtIn(Sandboxes sandboxes) {
    return new Providers(List.of(new DataProvider(), new SandboxProvider(sandboxes)));
  }

  /**
   * Finds a resource type.
   *
   * @throws DiagnosticsException at {@code range}, if no provider has it
   */
  public ResourceType type(String name, @Nullable SourceRange range) {
    ResourceType type = types.get(name);
    if (type == null) {
      throw DiagnosticsException.error(
          "unsupported-resource-type",
          "Unsupported resource type",
          "Sutler does not run provider plugins, so it cannot manage \"%s\". Its resource types are %s.%s"
              .formatted(
                  name,
                  String.join(" and ", types.keySet()),
                  Suggestions.didYouMean(name, types.keySet())),
          range);
    }
    return type;
  }
}
