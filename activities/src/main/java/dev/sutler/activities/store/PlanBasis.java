package dev.sutler.activities.store;

import dev.sutler.language.config.ConfigurationSnapshot;
import dev.sutler.language.config.VariableInput;
import dev.sutler.schemas.Source;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a run was planned from. A stack keeps those of its last apply, for requests that leave
 * something out.
 *
 * @param configuration the configuration's text, which no later edit of its files can change
 * @param secrets for each variable, the name of its secret; the values are read when needed
 * @param userFolder where the command line read the configuration, if it did
 */
public record PlanBasis(
    Source source,
    ConfigurationSnapshot configuration,
    List<VariableInput> variables,
    Map<String, String> secrets,
    @Nullable String userFolder) {

  public PlanBasis {
    variables = List.copyOf(variables);
    secrets = Collections.unmodifiableMap(new TreeMap<>(secrets));
  }

  @Override
  public String toString() {
    return "inputs from " + source.getClass().getSimpleName();
  }
}
