package dev.sutler.terraform.apply;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.provider.ObjectChecks;
import dev.sutler.terraform.provider.Provider;
import dev.sutler.terraform.scope.ResourceBlock;
import java.util.Optional;

/** Refuses a create or an update that is no longer what its plan showed. */
final class AsPlanned {
  private AsPlanned() {}

  static void require(
      ResourceBlock block, Change change, Value configuration, Provider.Planned now) {
    Value shown = change.after();
    Optional<String> problem =
        firstDifference(shown, now, configuration)
            .map(
                attribute ->
                    "\""
                        + attribute
                        + "\" is not what the plan showed, perhaps because a file has changed since");
    if (!configuration.isWhollyKnown()) {
      problem = Optional.of("its arguments refer to something that does not exist at this point");
    } else if (!now.requiresReplace().isEmpty()) {
      problem = Optional.of("it would now have to be replaced");
    }
    if (problem.isPresent()) {
      throw DiagnosticsException.error(
          "plan-outdated",
          "The plan no longer holds",
          "%s was left alone: %s. Apply again.".formatted(change.address(), problem.get()),
          block.config().range());
    }
  }

  /**
   * The first attribute that was known in the plan and is something else now. A legacy SDK may
   * change its mind about what the configuration leaves to it.
   */
  private static Optional<String> firstDifference(
      Value shown, Provider.Planned now, Value configuration) {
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
