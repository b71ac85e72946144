package dev.sutler.language.body;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.parser.JsonBodies;
import dev.sutler.language.parser.JsonExpressions;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads a .tf.json file into the body that its native twin would have. What only a provider's
 * schema can tell from an argument is left as one, for {@code BodyDecoder}.
 */
public final class JsonConfiguration {
  /** How the strings in an argument are read. */
  private enum Strings {
    TEMPLATES,
    LITERAL,
    CODE
  }

  /**
   * What the language knows of a block type.
   *
   * @param open whether it may have blocks that are not listed
   * @param others how the arguments that are not listed are read
   */
  private record Shape(
      int labels,
      boolean open,
      Strings others,
      Map<String, Strings> arguments,
      Map<String, Shape> blocks) {
    static Shape of(int labels, Strings others) {
      return new Shape(labels, false, others, Map.of(), Map.of());
    }

    static Shape open(int labels, Strings others) {
      return new Shape(labels, true, others, Map.of(), Map.of());
    }

    Shape with(Strings strings, String... names) {
      Map<String, Strings> more = new HashMap<>(arguments);
      Arrays.stream(names).forEach(name -> more.put(name, strings));
      return new Shape(labels, open, others, more, blocks);
    }

    Shape with(Shape nested, String... types) {
      Map<String, Shape> more = new HashMap<>(blocks);
      Arrays.stream(types).forEach(type -> more.put(type, nested));
      return new Shape(labels, open, others, arguments, more);
    }
  }

  private static final Shape PLAIN = Shape.of(0, Strings.TEMPLATES);
  private static final Shape ESCAPED = Shape.open(0, Strings.TEMPLATES);
  private static final Shape PROVISIONER =
      Shape.of(1, Strings.TEMPLATES)
          .with(Strings.CODE, "when", "on_failure")
          .with(PLAIN, "connection", "retry", "_");
  private static final Shape LIFECYCLE =
      Shape.of(0, Strings.LITERAL)
          .with(Strings.CODE, "ignore_changes", "replace_triggered_by")
          .with(PLAIN, "precondition", "postcondition", "action_trigger", "rollout");
  private static final Shape RESOURCE =
      Shape.open(2, Strings.TEMPLATES)
          .with(Strings.CODE, "depends_on", "provider")
          .with(ESCAPED, "_")
          .with(LIFECYCLE, "lifecycle")
          .with(PLAIN, "connection")
          .with(PROVISIONER, "provisioner");
  private static final Shape SETTINGS =
      Shape.of(0, Strings.LITERAL)
          .with(Strings.CODE, "experiments", "language")
          .with(Shape.of(0, Strings.LITERAL), "required_providers")
          .with(Shape.open(0, Strings.LITERAL), "cloud")
          .with(Shape.open(1, Strings.LITERAL), "backend", "provider_meta", "state_store");
  private static final Shape FILE =
      Shape.of(0, Strings.LITERAL)
          .with(SETTINGS, "terraform")
          .with(
              Shape.of(1, Strings.LITERAL).with(Strings.CODE, "type").with(PLAIN, "validation"),
              "variable")
          .with(PLAIN, "locals")
          .with(
              Shape.of(1, Strings.LITERAL)
                  .with(Strings.TEMPLATES, "value")
                  .with(Strings.CODE, "depends_on", "type")
                  .with(PLAIN, "precondition"),
              "output")
          .with(RESOURCE, "resource", "data", "ephemeral", "action")
          .with(
              Shape.of(1, Strings.TEMPLATES)
                  .with(Strings.CODE, "depends_on", "providers")
                  .with(PLAIN, "_"),
              "module")
          .with(
              Shape.open(1, Strings.TEMPLATES)
                  .with(Strings.LITERAL, "alias", "version")
                  .with(ESCAPED, "_"),
              "provider")
          .with(
              Shape.of(1, Strings.TEMPLATES).with(PLAIN, "assert").with(RESOURCE, "data"), "check")
          .with(
              PLAIN
                  .with(Strings.CODE, "from", "to", "provider")
                  .with(LIFECYCLE, "lifecycle")
                  .with(PLAIN, "connection")
                  .with(PROVISIONER, "provisioner"),
              "moved",
              "import",
              "removed");

  private JsonConfiguration() {}

  /** Throws {@link DiagnosticsException} with the file's mistakes. */
  public static Body read(SourceFile file) {
    Diagnostics diagnostics = new Diagnostics();
    Body body = shaped(JsonBodies.body(Parser.parseJson(file), diagnostics), FILE, diagnostics);
    diagnostics.throwIfErrors();
    return body;
  }

  private static Body shaped(Body json, Shape shape, Diagnostics diagnostics) {
    List<Attribute> arguments = new ArrayList<>();
    List<Attribute> surelyArguments = new ArrayList<>();
    List<Block> blocks = new ArrayList<>();
    for (Attribute property : json.attributes()) {
      Shape nested = shape.blocks().get(property.name());
      if (nested != null) {
        for (Block block : JsonBodies.blocks(property, nested.labels(), diagnostics)) {
          blocks.add(block.with(shaped(block.body(), nested, diagnostics)));
        }
        continue;
      }
      if (!shape.open()
          || shape.arguments().containsKey(property.name())
          || !JsonBodies.isStructure(property.expression())) {
        surelyArguments.add(property);
        diagnostics.collect(() -> JsonExpressions.requireDistinctKeys(property.expression()));
      }
      Strings strings = shape.arguments().getOrDefault(property.name(), shape.others());
      diagnostics.collect(() -> arguments.add(argument(property, strings)));
    }
    JsonBodies.refuseRepeated(surelyArguments, diagnostics);
    return new Body(arguments, blocks, json.range());
  }

  private static Attribute argument(Attribute property, Strings strings) {
    Expression expression =
        switch (strings) {
          case TEMPLATES -> JsonExpressions.templates(property.expression());
          case CODE -> JsonExpressions.code(property.expression());
          case LITERAL -> property.expression();
        };
    return new Attribute(property.name(), expression, property.nameRange());
  }
}
