package dev.sutler.language.body;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.schema.AttributeSchema;
import dev.sutler.language.schema.BlockSchema;
import dev.sutler.language.schema.NestedSchema;
import dev.sutler.language.schema.NestedSchema.Nesting;
import dev.sutler.language.scope.References;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.value.JsonText;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DynamicBlocksTest {
  private static final Map<String, AttributeSchema> VALUE =
      Map.of("v", AttributeSchema.optional(Type.STRING));
  private static final BlockSchema RULE =
      new BlockSchema(VALUE, Map.of("tag", NestedSchema.of(Nesting.MAP, BlockSchema.of(VALUE))));
  private static final BlockSchema GROUP =
      new BlockSchema(Map.of(), Map.of("rule", NestedSchema.of(Nesting.LIST, RULE)));
  private static final Map<String, Value> NAMES =
      Map.of(
          "later", Value.unknown(),
          "secret", Value.strings(List.of("hunter2")).withMark(Mark.SENSITIVE),
          "many", Value.strings(IntStream.range(0, 400).mapToObj(Integer::toString).toList()));
  private static final String NESTED =
      """
      {"rule":[{"tag":{},"v":"first"},{"tag":{"k":{"v":"0a1"}},"v":null}]}""";

  @Test
  void nestsAndBindsIteratorsAndLabels() {
    Body body =
        parse(
            """
            rule { v = "first" }
            dynamic "rule" {
              for_each = ["a"]
              iterator = outer
              content {
                dynamic "tag" {
                  for_each = { k = 1 }
                  labels   = [tag.key]
                  content { v = "${outer.key}${outer.value}${tag.value}" }
                }
              }
            }
            """);

    assertThat(JsonText.write(decode(body))).isEqualTo(NESTED);
    assertThat(References.in(body)).isEmpty();
  }

  @Test
  void jsonHasTheSameBlocksByTheSchema() {
    String json =
        """
        {"resource": {"t": {"a": {
          "rule": [{"v": "first", "//": "a comment"}],
          "dynamic": {"rule": {"for_each": ["a"], "iterator": "outer", "content": {
            "dynamic": {"tag": {"for_each": {"k": 1}, "labels": ["${tag.key}"],
              "content": {"v": "${outer.key}${outer.value}${tag.value}"}}}}}}}}}}
        """;
    Body body = JsonConfiguration.read(new SourceFile("a.tf.json", json)).blocks().get(0).body();

    assertThat(JsonText.write(decode(body))).isEqualTo(NESTED);
    assertThat(References.in(body)).isEmpty();
  }

  @Test
  void anUnknownCollectionMakesTheBlocksUnknownYetTheirContentIsChecked() {
    assertThat(decode(rules("later", "v = rule.value.name")).attributes().get("rule").isKnown())
        .isFalse();
    assertThatThrownBy(() -> decode(rules("later", "w = 1"))).hasMessageContaining("\"w\"");
  }

  @Test
  void aSensitiveCollectionMakesItsBlocksSensitive() {
    Value group = decode(rules("secret", "v = rule.value"));

    assertThat(group.contains(Mark.SENSITIVE)).isTrue();
    assertThat(group.toString()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "3", "\"text\""})
  void refusesWhatIsNoCollection(String collection) {
    assertThatThrownBy(() -> decode(rules(collection, ""))).hasMessageContaining("repeats over");
  }

  @Test
  void boundsNestedExpansionAsAWhole() {
    String inner = "dynamic \"tag\" {\nfor_each = many\nlabels = [tag.value]\ncontent {}\n}";

    assertThatThrownBy(() -> decode(rules("many", inner))).hasMessageContaining("100000 blocks");
  }

  private static Body rules(String collection, String content) {
    return parse(
        "dynamic \"rule\" {\nfor_each = %s\ncontent {\n%s\n}\n}".formatted(collection, content));
  }

  private static Body parse(String text) {
    return Parser.parseFile(new SourceFile("main.tf", text));
  }

  private static Value decode(Body body) {
    return GROUP.decode(
        body,
        (expression, iterators) ->
            Evaluator.constants().with(NAMES).with(iterators).evaluate(expression));
  }
}
