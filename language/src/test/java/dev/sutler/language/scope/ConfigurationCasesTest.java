package dev.sutler.language.scope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.diagnostic.DiagnosticRenderer;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.value.JsonText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each NAME.tf in cases/ gives the instances, outputs or mistakes in its NAME.expected. */
class ConfigurationCasesTest {
  private static final Path CASES = Path.of("src/test/resources/dev/sutler/language/scope/cases");

  @TestFactory
  List<DynamicTest> givesTheExpectedOutcome() throws IOException {
    try (Stream<Path> files = Files.list(CASES)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".tf"))
          .sorted()
          .map(name -> DynamicTest.dynamicTest(name, () -> check(name)))
          .toList();
    }
  }

  private static void check(String name) throws IOException {
    String text = Files.readString(CASES.resolve(name));
    String expected = Files.readString(CASES.resolve(name.replace(".tf", ".expected")));
    assertThat(outcome(text)).isEqualTo(expected);
    assertThat(outcome("\uFEFF" + text.replace("\n", "\r\n")).replace("\\r", ""))
        .as("with a byte order mark and CRLF")
        .isEqualTo(expected);
  }

  static String outcome(String text) {
    Diagnostics diagnostics = new Diagnostics();
    List<String> lines = new ArrayList<>();
    diagnostics.collect(
        () -> {
          DependencyGraph graph = Evaluators.graph(text);
          ConfigurationEvaluator evaluator = Evaluators.of(graph, ResourceValues.UNKNOWN);
          for (ResourceConfig resource : graph.resourceOrder()) {
            diagnostics.collect(
                () ->
                    evaluator
                        .expand(ModuleInstance.ROOT, resource)
                        .forEach(
                            instance ->
                                lines.add(resource.address().instance(instance.key()).toString())));
          }
          evaluator.checkTheRest(diagnostics);
          evaluator
              .outputs()
              .forEach((name, value) -> lines.add(name + " = " + JsonText.write(value)));
        });
    return (diagnostics.hasErrors()
            ? DiagnosticRenderer.render(diagnostics.toList())
            : String.join("\n", lines))
        + "\n";
  }
}
