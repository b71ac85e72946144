package dev.sutler.activities.apply;

import dev.sutler.activities.state.Output;
import java.util.List;
import java.util.Map;

/**
 * The outputs at the end of a run.
 *
 * @param values all that are to be stored; one that cannot be evaluated keeps its earlier value
 * @param errors mistakes in their expressions, ready to be shown, which fail the run
 * @param warnings the checks that fail, ready to be shown
 */
public record Outputs(Map<String, Output> values, List<String> errors, List<String> warnings) {}
