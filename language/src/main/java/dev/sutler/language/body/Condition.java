package dev.sutler.language.body;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Expression;
import java.util.List;

/** A rule with its message: a validation, a precondition, a postcondition or an assertion. */
public record Condition(Expression condition, Expression errorMessage) {
  public static List<Condition> readAll(
      BodyReader owner, String blockType, Diagnostics diagnostics) {
    return owner.blocks(blockType).stream().map(block -> read(block, diagnostics)).toList();
  }

  private static Condition read(Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    Condition condition =
        new Condition(reader.required("condition"), reader.required("error_message"));
    reader.refuseRest();
    return condition;
  }
}
