package dev.sutler.terraform.provider;

import dev.sutler.language.schema.AttributeSchema;
import dev.sutler.language.schema.BlockSchema;
import dev.sutler.language.schema.NestedSchema;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValuePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Checks a provider's plan against the configuration. A configured attribute must be planned as it
 * is configured or as it was, only a computed one may be filled in, and blocks stay as written.
 */
public final class PlanValidity {
  private final List<ValuePath> faults = new ArrayList<>();

  private PlanValidity() {}

  /** Where the plan breaks the rules. The values have no marks. */
  public static List<ValuePath> faults(
      BlockSchema block, Value prior, Value configuration, Value planned) {
    PlanValidity check = new PlanValidity();
    check.object(block, new Versions(ValuePath.ROOT, prior, configuration, planned));
    return List.copyOf(check.faults);
  }

  /** One place in all three objects. */
  private record Versions(ValuePath path, Value prior, Value given, Value planned) {
    Versions at(ValuePath.Step step) {
      return new Versions(
          path.then(step),
          NestedObjects.part(prior, step),
          NestedObjects.part(given, step),
          NestedObjects.part(planned, step));
    }
  }

  private void object(BlockSchema block, Versions here) {
    if (bothPresent(here)) {
      block
          .attributes()
          .forEach((name, inner) -> attribute(inner, here.at(new ValuePath.Attribute(name))));
      block
          .blocks()
          .forEach((name, inner) -> nested(inner, here.at(new ValuePath.Attribute(name))));
    }
  }

  private void attribute(AttributeSchema attribute, Versions here) {
    boolean allowed =
        attribute.writeOnly()
            ? here.planned().isNull()
            : ObjectChecks.same(here.given(), here.planned())
                || (here.given().isNull()
                    ? attribute.isComputed()
                    : !here.prior().isNull() && ObjectChecks.same(here.prior(), here.planned()));
    if (!allowed) {
      attribute
          .nested()
          .ifPresentOrElse(nested -> nested(nested, here), () -> faults.add(here.path()));
    }
  }

  private void nested(NestedSchema nested, Versions here) {
    if (NestedObjects.isSingle(nested)) {
      object(nested.block(), here);
    } else if (bothPresent(here)) {
      if (nested.nesting() == NestedSchema.Nesting.SET) {
        // Elements cannot be paired, and those with unknown parts may yet turn out to be one.
        if (here.given().isSizeKnown()
            && here.planned().isSizeKnown()
            && here.given().size() != here.planned().size()) {
          faults.add(here.path());
        }
        return;
      }
      Set<ValuePath.Step> steps = NestedObjects.parts(here.given()).keySet();
      if (here.given().size() == here.planned().size()) {
        steps.forEach(step -> object(nested.block(), here.at(step)));
      } else {
        faults.add(here.path());
      }
    }
  }

  /** If not, they must be null alike or unknown alike. */
  private boolean bothPresent(Versions here) {
    boolean present = here.given().isPresent() && here.planned().isPresent();
    if (!present && !ObjectChecks.same(here.given(), here.planned())) {
      faults.add(here.path());
    }
    return present;
  }
}
