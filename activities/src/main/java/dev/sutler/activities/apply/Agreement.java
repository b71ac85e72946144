package dev.sutler.activities.apply;

import dev.sutler.activities.provider.ObjectChecks;
import dev.sutler.activities.provider.Provider;
import dev.sutler.language.value.Value;
import java.util.Optional;

/** Checks that an apply does what its plan showed. */
final class Agreement {
  private Agreement() {}

  /**
   * The first attribute that was known in the plan and is something else now. A legacy SDK may
   * change its mind about what the configuration leaves to it.
   */
  static Optional<String> firstDifference(Value shown, Provider.Planned now, Value configuration) {
    return shown.attributes().keySet().stream()
        .filter(name -> !now.legacyTypeSystem() || !part(configuration, name).isNull())
        .filter(
            name ->
                !ObjectChecks.departures(part(shown, name), part(now.object().attributes(), name))
                    .isEmpty())
        .findFirst();
  }

  private static Value part(Value object, String name) {
    return object.attribute(name).orElse(Value.ofNull());
  }
}
