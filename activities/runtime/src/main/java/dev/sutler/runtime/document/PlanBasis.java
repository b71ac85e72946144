package dev.sutler.runtime.document;

import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.ConfigurationSnapshot;
import dev.sutler.language.config.EphemeralInputs;
import dev.sutler.language.config.VariableInput;
import dev.sutler.schemas.Source;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a run was planned from. A stack keeps that of its last apply, for requests that leave
 * something out.
 *
 * @param configuration the configuration's text, which no later edit of its files can change
 * @param secrets for each variable, the name of its secret; the values are read when needed
 */
public record PlanBasis(
    Source source,
    FilesOrigin origin,
    ConfigurationSnapshot configuration,
    List<VariableInput> variables,
    Map<String, String> secrets) {

  public PlanBasis {
    variables = List.copyOf(variables);
    secrets = Collections.unmodifiableMap(new TreeMap<>(secrets));
  }

  /** The same configuration and variables, with the files beside them taken from elsewhere. */
  public PlanBasis from(Source otherSource, FilesOrigin otherOrigin) {
    return new PlanBasis(otherSource, otherOrigin, configuration, variables, secrets);
  }

  /** The same with more variables, which win over its own. */
  public PlanBasis plus(List<VariableInput> more) {
    return new PlanBasis(
        source,
        origin,
        configuration,
        Stream.concat(variables.stream(), more.stream()).toList(),
        secrets);
  }

  /** False if no variable is ephemeral, as far as that can be told without parsing. */
  public boolean mayHoldEphemerals() {
    return configuration.files().values().stream().anyMatch(text -> text.contains("ephemeral"));
  }

  /** What may outlive the run. */
  public PlanBasis withoutEphemerals() {
    if (!mayHoldEphemerals()) {
      return this;
    }
    EphemeralInputs ephemerals = new EphemeralInputs(Configuration.load(configuration));
    return new PlanBasis(
        source, origin, ephemerals.snapshot(), ephemerals.removedFrom(variables), secrets);
  }

  @Override
  public String toString() {
    return "basis from " + source.getClass().getSimpleName();
  }
}
