package dev.sutler.language.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.schema.NestedSchema.Nesting;
import dev.sutler.language.value.JsonText;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BlockSchemaTest {
  private static final BlockSchema DISK =
      BlockSchema.of(
          Map.of(
              "size",
              AttributeSchema.required(Type.NUMBER),
              "key",
              AttributeSchema.optional(Type.STRING).asSensitive()));
  private static final BlockSchema MACHINE =
      new BlockSchema(
          Map.of(
              "image",
              AttributeSchema.required(Type.STRING),
              "id",
              AttributeSchema.computed(Type.STRING),
              "spares",
              AttributeSchema.of(
                  NestedSchema.of(Nesting.LIST, DISK), AttributeSchema.Usage.OPTIONAL)),
          Map.of(
              "disk",
              new NestedSchema(Nesting.LIST, DISK, 0, 1),
              "boot",
              NestedSchema.of(Nesting.SINGLE, DISK),
              "cache",
              NestedSchema.of(Nesting.GROUP, DISK),
              "mount",
              NestedSchema.of(Nesting.MAP, DISK)));

  @Test
  void decodesEveryNestingToTheSchemasType() {
    Value machine =
        decode(
            "image = 7\nspares = [{ size = 1 }]\ndisk { size = \"2\" }\nmount \"data\" { size = 3 }");

    assertThat(machine.type()).isEqualTo(MACHINE.type());
    assertThat(JsonText.write(machine))
        .isEqualTo(
            """
        {"boot":null,"cache":{"key":null,"size":null},"disk":[{"key":null,"size":2}],"id":null,\
        "image":"7","mount":{"data":{"key":null,"size":3}},"spares":[{"key":null,"size":1}]}""");
  }

  @Test
  void reportsAllOfABodysMistakes() {
    assertThatThrownBy(() -> decode("imgae = 1\nid = 1\nboot = {}\ndisk { size = true }\ndisk {}"))
        .hasMessageContainingAll(
            "needs \"image\"",
            "Did you mean \"image\"?",
            "provider decides \"id\"",
            "It is a block",
            "Argument \"size\" does not fit",
            "At most 1",
            "needs \"size\"");
  }

  @Test
  void marksSensitiveAttributesInNestedBlocks() {
    Value machine =
        MACHINE.markSensitive(
            decode("image = \"shown\"\ndisk {\n size = 1\n key = \"hunter2\"\n}"));

    assertThat(machine.toString()).contains("shown").doesNotContain("hunter2");
  }

  private static Value decode(String text) {
    return MACHINE.decode(
        Parser.parseFile(new SourceFile("main.tf", text)),
        (expression, iterators) -> Evaluator.constants().with(iterators).evaluate(expression));
  }
}
