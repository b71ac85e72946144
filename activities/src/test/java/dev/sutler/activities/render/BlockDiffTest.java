package dev.sutler.activities.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.activities.plan.Layout;
import dev.sutler.language.config.NestedSchema;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.syntax.Parser;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValuePath;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BlockDiffTest {
  private static final Layout LAYOUT =
      new Layout(
          Map.of(
              "disk", new Layout.Nested(NestedSchema.Nesting.LIST, Layout.FLAT),
              "rule", new Layout.Nested(NestedSchema.Nesting.SET, Layout.FLAT)));

  private static String diff(String before, String after, ValuePath.Step... forcing) {
    Page page = new Page(false);
    List<ValuePath> paths =
        forcing.length == 0 ? List.of() : List.of(new ValuePath(List.of(forcing)));
    new BlockDiff(page, false).body(2, LAYOUT, value(before), value(after), Forcing.of(paths));
    return page.toString();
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
