package dev.sutler.language.body;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.parser.JsonBodies;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import java.util.ArrayList;
import java.util.List;

/** The expressions of a body at any depth, for finding references without a schema. */
public final class BodyExpressions {
  private BodyExpressions() {}

  /**
   * A dynamic block is given as a for expression over its content, which binds the iterator as the
   * block does. A malformed one is left out, as decoding the body reports it.
   */
  public static List<Expression> of(Body body) {
    List<Expression> expressions = new ArrayList<>();
    for (Attribute attribute : body.attributes()) {
      if (attribute.nameRange().file().isJson()) {
        addProperty(attribute, expressions);
      } else {
        expressions.add(attribute.expression());
      }
    }
    for (Block block : body.blocks()) {
      if (block.type().equals(DynamicBlock.KEYWORD)) {
        new Diagnostics().attempt(() -> loop(block)).ifPresent(expressions::add);
      } else {
        expressions.addAll(of(block.body()));
      }
    }
    return expressions;
  }

  private static Expression loop(Block block) {
    DynamicBlock dynamic = DynamicBlock.read(block);
    List<Expression> inside = new ArrayList<>(dynamic.labels());
    inside.addAll(of(dynamic.content().body()));
    return new Expression.For(
        null,
        dynamic.iterator(),
        dynamic.forEach(),
        null,
        new Expression.TupleConstructor(inside, block.range()),
        null,
        false,
        block.range());
  }

  /** In JSON any object may be a block, so whatever has the form of a dynamic one counts as one. */
  private static void addProperty(Attribute property, List<Expression> expressions) {
    if (property.name().equals(DynamicBlock.KEYWORD)) {
      Diagnostics misfits = new Diagnostics();
      List<Block> blocks = JsonBodies.blocks(property, 1, misfits);
      blocks.forEach(block -> misfits.collect(() -> DynamicBlock.read(block)));
      if (!misfits.hasErrors()) {
        blocks.forEach(block -> expressions.add(loop(block)));
        return;
      }
    }
    addValue(property.expression(), expressions);
  }

  private static void addValue(Expression json, List<Expression> expressions) {
    if (json instanceof Expression.TupleConstructor array) {
      array.elements().forEach(element -> addValue(element, expressions));
    } else if (json instanceof Expression.ObjectConstructor object) {
      for (Expression.ObjectItem item : object.items()) {
        expressions.add(item.key());
        addProperty(
            new Attribute(Constants.word(item.key()), item.value(), item.key().range()),
            expressions);
      }
    } else {
      expressions.add(json);
    }
  }
}
