package dev.sutler.activities.store;

import dev.sutler.activities.plan.Adoption;
import dev.sutler.language.config.ConfigurationSnapshot;
import dev.sutler.language.config.VariableInput;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the command line hands to its run through the store, since history is no place for it.
 *
 * @param origin names the user's folder if the run is to work there; otherwise that is in the store
 * @param environment the user's whole environment, if the run works in their folder
 * @param variables in rising order of precedence
 * @param savedPlan the plan to apply instead of making one; its own inputs then count
 */
public record Upload(
    Origin origin,
    Map<String, String> environment,
    ConfigurationSnapshot configuration,
    List<VariableInput> variables,
    Options options,
    @Nullable SavedPlan savedPlan) {

  public Upload {
    environment = Collections.unmodifiableMap(new TreeMap<>(environment));
    variables = List.copyOf(variables);
  }

  /**
   * The flags that a request has no field for.
   *
   * @param destroy whether a {@code Plan} run plans a destroy
   * @param adoption what a {@code Plan} run is to find for {@code sutler import}
   */
  public record Options(
      int parallelism,
      boolean destroy,
      boolean refresh,
      boolean skipDestroyHooks,
      boolean refreshOnly,
      @Nullable Adoption adoption) {
    public static final Options DEFAULT = new Options(10, false, true, false, false, null);
  }

  @Override
  public String toString() {
    return "upload of " + configuration;
  }
}
