package dev.sutler.activities.store;

import dev.sutler.language.config.ConfigurationSnapshot;
import dev.sutler.language.config.VariableInput;
import dev.sutler.schemas.Source;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a run was planned from. A stack keeps that of its last apply, for requests that leave
 * something out.
 *
 * @param configuration the configuration's text, which no later edit of its files can change
 * @param secrets for each variable, the name of its secret; the values are read when needed
 */
public record PlanBasis(
    Source source,
    Origin origin,
    ConfigurationSnapshot configuration,
    List<VariableInput> variables,
    Map<String, String> secrets) {

  public PlanBasis {
    variables = List.copyOf(variables);
    secrets = Collections.unmodifiableMap(new TreeMap<>(secrets));
  }

  /** The same configuration and variables, with the files beside them taken from elsewhere. */
  public PlanBasis from(Source otherSource, Origin otherOrigin) {
    return new PlanBasis(otherSource, otherOrigin, configuration, variables, secrets);
  }

  @Override
  public String toString() {
    return "basis from " + source.getClass().getSimpleName();
  }
}
