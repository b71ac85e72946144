package dev.sutler.language.parser;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Reads JSON values as bodies and blocks. JSON does not tell a block from an argument, so a body
 * starts with arguments only, and whoever knows its schema turns some of them into blocks.
 */
public final class JsonBodies {
  static final String COMMENT = "//";

  private JsonBodies() {}

  /** The properties of an object, or of an array of objects, less comments. Names may repeat. */
  public static Body body(Expression json, Diagnostics diagnostics) {
    return new Body(
        properties(json, diagnostics).stream()
            .filter(property -> !property.name().equals(COMMENT))
            .toList(),
        List.of(),
        json.range());
  }

  /** The blocks that a property stands for, if its type takes so many labels. */
  public static List<Block> blocks(Attribute property, int labelCount, Diagnostics diagnostics) {
    return blocks(property.name(), List.of(), property, labelCount, diagnostics);
  }

  /** The body with its JSON properties of these types, by number of labels, turned into blocks. */
  public static Body withBlocks(
      Body body, Map<String, Integer> labelCounts, Diagnostics diagnostics) {
    List<Attribute> arguments = new ArrayList<>();
    List<Block> blocks = new ArrayList<>(body.blocks());
    for (Attribute attribute : body.attributes()) {
      Integer labelCount = labelCounts.get(attribute.name());
      if (labelCount != null && attribute.nameRange().file().isJson()) {
        blocks.addAll(blocks(attribute, labelCount, diagnostics));
      } else {
        arguments.add(attribute);
      }
    }
    return new Body(arguments, blocks, body.range());
  }

  /** Reports each argument that is already set. */
  public static void refuseRepeated(List<Attribute> arguments, Diagnostics diagnostics) {
    Map<String, Attribute> first = new HashMap<>();
    for (Attribute argument : arguments) {
      Attribute earlier = first.putIfAbsent(argument.name(), argument);
      if (earlier != null) {
        diagnostics.add(BodyParser.setTwice(earlier, argument.nameRange()));
      }
    }
  }

  private static List<Block> blocks(
      String type, List<String> labels, Attribute last, int labelCount, Diagnostics diagnostics) {
    Expression json = last.expression();
    List<Block> blocks = new ArrayList<>();
    if (labels.size() < labelCount) {
      List<Attribute> named = properties(json, diagnostics);
      if (named.isEmpty() && isStructure(json)) {
        diagnostics.error(
            "wrong-labels",
            "Wrong number of labels",
            "A %s block needs a label here. Add a property named for it, or remove this."
                .formatted(type),
            json.range());
      }
      for (Attribute label : named) {
        List<String> longer = Stream.concat(labels.stream(), Stream.of(label.name())).toList();
        blocks.addAll(blocks(type, longer, label, labelCount, diagnostics));
      }
    } else if (!(json instanceof Expression.NullLiteral)) {
      for (Expression content : elements(json)) {
        blocks.add(
            new Block(type, labels, body(content, diagnostics), last.nameRange(), last.range()));
      }
    }
    return blocks;
  }

  private static List<Attribute> properties(Expression json, Diagnostics diagnostics) {
    List<Attribute> properties = new ArrayList<>();
    for (Expression element : elements(json)) {
      if (element instanceof Expression.ObjectConstructor object) {
        for (Expression.ObjectItem item : object.items()) {
          Expression key = item.key();
          String name =
              key instanceof Expression.StringLiteral plain ? plain.value() : key.range().text();
          properties.add(new Attribute(name, item.value(), key.range()));
        }
      } else {
        diagnostics.error(
            "invalid-json-block",
            "JSON object expected",
            "This stands for a block or a file's content, so it must be an object or an array of objects.",
            element.range());
      }
    }
    return properties;
  }

  private static List<Expression> elements(Expression json) {
    return json instanceof Expression.TupleConstructor array ? array.elements() : List.of(json);
  }

  /** Whether a value is an object or an array, and so could stand for blocks. */
  public static boolean isStructure(Expression json) {
    return json instanceof Expression.ObjectConstructor
        || json instanceof Expression.TupleConstructor;
  }
}
