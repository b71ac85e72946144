package dev.sutler.language.scope;

import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.ConfigurationSnapshot;
import dev.sutler.language.config.VariableValues;
import dev.sutler.language.function.FunctionContext;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Configurations and evaluators made from the text of one file. */
final class Evaluators {
  private Evaluators() {}

  static DependencyGraph graph(String text) {
    return DependencyGraph.of(
        Configuration.load(new ConfigurationSnapshot(Map.of("main.tf", text))));
  }

  static ConfigurationEvaluator of(DependencyGraph graph, ResourceValues resources) {
    Path folder = Path.of("").toAbsolutePath();
    return ConfigurationEvaluator.of(
        graph,
        VariableValues.resolve(graph.configuration(), List.of()),
        new FunctionContext(folder, folder, FunctionContext.Phase.PLAN, Instant.EPOCH),
        provider -> Map.of(),
        resources);
  }
}
