package dev.sutler.language.scope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Value;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ConfigurationEvaluatorTest {
  @Test
  void dependsOnWhatStepsReferToButNotOnItself() {
    DependencyGraph graph =
        Evaluators.graph(
            """
        resource "t" "web" {
          connection { host = t.web.host }
          provisioner "local-exec" {
            when    = destroy
            command = local.database
          }
        }
        locals { database = t.database.id }
        resource "t" "database" { depends_on = [t.network] }
        resource "t" "network" {}
        """);
    BlockAddress web = BlockAddress.parse("t.web");

    assertThat(graph.resourceOrder())
        .map(resource -> resource.address().name())
        .containsExactly("network", "database", "web");

    assertThat(graph.directResourceDependencies(web))
        .map(BlockAddress::name)
        .containsExactly("database");
  }

  @Test
  void evaluatesALongChainOfLocalsThatEachUseTheLastTwice() {
    String chain =
        IntStream.range(0, 20_000)
            .mapToObj(i -> "n%d = local.n%d * 0 + local.n%2$d + 1\n".formatted(i, i + 1))
            .collect(Collectors.joining());
    DependencyGraph graph =
        Evaluators.graph("locals {\n" + chain + "n20000 = 0\n}\noutput \"n\" { value = local.n0 }");

    assertThat(Evaluators.of(graph, ResourceValues.UNKNOWN).outputs())
        .containsEntry("n", Value.of(20_000));
  }

  @Test
  void evaluatesTheLongestChainThatParses() {
    DependencyGraph graph =
        Evaluators.graph("output \"n\" { value = 1" + " + 1".repeat(511) + " }");

    assertThat(Evaluators.of(graph, ResourceValues.UNKNOWN).outputs())
        .containsEntry("n", Value.of(512));
  }

  @Test
  void computesLocalsAgainForOtherResources() {
    DependencyGraph graph =
        Evaluators.graph(
            """
        resource "t" "a" { count = 1 }
        locals { first = t.a[0] }
        output "first" { value = local.first }
        """);
    ConfigurationEvaluator planning = Evaluators.of(graph, ResourceValues.UNKNOWN);
    assertThat(planning.outputs()).containsEntry("first", Value.unknown());

    ConfigurationEvaluator applying =
        planning.withResources(
            (module, resource) ->
                ResourceValues.gather(resource, Map.of(InstanceKey.of(0), Value.of("made"))));
    assertThat(applying.outputs()).containsEntry("first", Value.of("made"));
  }

  @Test
  void givesAnInstanceItsKeyAndValue() {
    Evaluator evaluator =
        Evaluators.of(Evaluators.graph(""), ResourceValues.UNKNOWN)
            .in(ModuleInstance.ROOT)
            .with(new Repetition(InstanceKey.of("k"), Value.of("v")).names());
    Expression template =
        Parser.parseTemplate(
            new SourceFile("t", "${each.key} ${each.value} ${path.module} ${terraform.workspace}"));

    assertThat(evaluator.evaluate(template)).isEqualTo(Value.of("k v . default"));
  }
}
