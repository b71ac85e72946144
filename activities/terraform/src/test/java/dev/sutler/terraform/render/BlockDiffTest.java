package dev.sutler.terraform.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.schema.NestedSchema;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValuePath;
import dev.sutler.terraform.plan.BlockLayout;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BlockDiffTest {
  private static final BlockLayout LAYOUT =
      new BlockLayout(
          Map.of(
              "disk", new BlockLayout.Nested(NestedSchema.Nesting.LIST, BlockLayout.FLAT),
              "rule", new BlockLayout.Nested(NestedSchema.Nesting.SET, BlockLayout.FLAT)));

  private static String diff(String before, String after, ValuePath.Step... forcing) {
    TextBuilder out = new TextBuilder(false);
    List<ValuePath> paths =
        forcing.length == 0 ? List.of() : List.of(new ValuePath(List.of(forcing)));
    new BlockDiff(out, false).body(2, LAYOUT, value(before), value(after), ReplacePaths.of(paths));
    return out.toString();
  }

  private static Value value(String text) {
    return Evaluator.constants().evaluate(Parser.parseExpression(new SourceFile("value", text, 1)));
  }

  @Test
  void nestedBlocksShowWhatChangesAndWhatForcesAReplacement() {
    assertThat(
            diff(
                "{ disk = [{ size = 1, kind = 0 }], rule = [{ port = 22 }, { port = 80 }] }",
                "{ disk = [{ size = 2, kind = 0 }], rule = [{ port = 443 }, { port = 22 }] }",
                new ValuePath.Attribute("disk"),
                new ValuePath.Index(0),
                new ValuePath.Attribute("size")))
        .isEqualTo(
            """

            ~ disk {
                ~ size = 1 -> 2 # forces replacement
                  # (1 unchanged attribute hidden)
              }

            - rule {
                - port = 80 -> null
              }

            + rule {
                + port = 443
              }

              # (1 unchanged block hidden)
            """);
  }

  @Test
  void textIsComparedByLineAndJsonByPart() {
    assertThat(
            diff(
                "{ a = \"x\\ny\\n\", b = \"[1,2,3,4]\" }",
                "{ a = \"x\\nz\\n\", b = \"[1,2,3,5]\" }"))
        .isEqualTo(
            """
            ~ a = <<-EOT
                  x
                - y
                + z
              EOT
            ~ b = jsonencode(
                ~ [
                      # (2 unchanged elements hidden)
                      3,
                    ~ 4 -> 5,
                  ]
              )
            """);
  }
}
