package dev.sutler.language.block;

import dev.sutler.language.body.BodyReader;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.syntax.Expression;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One entry of a module call's {@code providers}: the module's name for one of its caller's. */
public record PassedProvider(ProviderName inside, ProviderName outside) {
  public static List<PassedProvider> readAll(BodyReader reader, Diagnostics diagnostics) {
    Expression written = reader.optional("providers").orElse(null);
    Map<String, PassedProvider> passed = new LinkedHashMap<>();
    if (written instanceof Expression.ObjectConstructor object) {
      for (Expression.ObjectItem item : object.items()) {
        diagnostics.collect(
            () -> {
              ProviderName inside = ProviderName.read(item.key());
              if (passed.put(
                      inside.toString(),
                      new PassedProvider(inside, ProviderName.read(item.value())))
                  != null) {
                diagnostics.error(
                    "duplicate-declaration",
                    "Passed twice",
                    "The module is already given a %s. Remove one of them.".formatted(inside),
                    inside.range());
              }
            });
      }
    } else if (written != null) {
      diagnostics.error(
          "invalid-provider-reference",
          "Malformed providers",
          "Write the map out, as in providers = { aws = aws.west }.",
          written.range());
    }
    return List.copyOf(passed.values());
  }
}
