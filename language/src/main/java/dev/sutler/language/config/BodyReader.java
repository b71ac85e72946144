package dev.sutler.language.config;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.diagnostic.Suggestions;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes arguments and blocks out of a body by name. Whatever was never asked for is a mistake. */
final class BodyReader {
  private static final Set<String> LITERAL_BLOCKS =
      Set.of("lifecycle", "provisioner", "connection");

  private final Body body;
  private final SourceRange owner;
  private final Diagnostics diagnostics;
  private final Set<String> argumentNames = new LinkedHashSet<>();
  private final Set<String> blockTypes = new LinkedHashSet<>();

  /** {@code owner} is where a missing argument is reported. */
  BodyReader(Body body, SourceRange owner, Diagnostics diagnostics) {
    this.body = body;
    this.owner = owner;
    this.diagnostics = diagnostics;
  }

  /** A reader for one of the language's own blocks, which refuses what is not supported in it. */
  static BodyReader of(Block block, Diagnostics diagnostics) {
    return new BodyReader(
        Unsupported.refuseIn(block.type(), block.body(), diagnostics), block.header(), diagnostics);
  }

  Optional<Expression> optional(String name) {
    argumentNames.add(name);
    return body.expression(name);
  }

  /** The argument; if it is missing, that is reported and a null stands in for it. */
  Expression required(String name) {
    Optional<Expression> expression = optional(name);
    if (expression.isEmpty()) {
      diagnostics.error(
          "missing-argument",
          "Missing argument",
          "This block needs \"%s\". Add it.".formatted(name),
          owner);
    }
    return expression.orElseGet(() -> new Expression.NullLiteral(owner));
  }

  /** An argument that must be written out, with no references or function calls. */
  Optional<Value> constant(String name, Type type) {
    return optional(name)
        .flatMap(
            expression ->
                diagnostics.attempt(
                    () -> Constants.evaluate(expression, type, "\"" + name + "\"")));
  }

  boolean flag(String name, boolean otherwise) {
    return constant(name, Type.BOOL).map(Value::asBool).orElse(otherwise);
  }

  String text(String name) {
    return constant(name, Type.STRING).map(Value::asString).orElse("");
  }

  /** An argument that is one of an enum's constants, in lower case. */
  <E extends Enum<E>> E keyword(String name, E otherwise) {
    Expression expression = optional(name).orElse(null);
    if (expression == null) {
      return otherwise;
    }
    Map<String, E> choices = new LinkedHashMap<>();
    for (E choice : otherwise.getDeclaringClass().getEnumConstants()) {
      choices.put(choice.name().toLowerCase(Locale.ROOT), choice);
    }
    E chosen = choices.get(Constants.word(expression));
    if (chosen == null) {
      diagnostics.error(
          "invalid-keyword",
          "Wrong keyword",
          "\"%s\" must be %s.".formatted(name, String.join(" or ", choices.keySet())),
          expression.range());
    }
    return chosen == null ? otherwise : chosen;
  }

  /** The blocks of a type that have the labels described. */
  List<Block> blocks(String type, String... labels) {
    blockTypes.add(type);
    List<Block> wellFormed = new ArrayList<>();
    for (Block block : body.blocksOfType(type)) {
      if (block.labels().size() == labels.length) {
        wellFormed.add(block);
      } else {
        String form =
            Arrays.stream(labels).map(label -> " \"" + label + "\"").collect(Collectors.joining());
        diagnostics.error(
            "wrong-labels",
            "Wrong number of labels",
            "Write this block as: %s%s { ... }".formatted(type, form),
            block.header());
      }
    }
    return wellFormed;
  }

  /** A block without labels, of which there may be one at most. */
  Optional<Block> block(String type) {
    List<Block> blocks = blocks(type);
    blocks.stream()
        .skip(1)
        .forEach(
            extra ->
                diagnostics.error(
                    "duplicate-block",
                    "Block given twice",
                    "There is already a %s block at %s. Merge the two."
                        .formatted(type, blocks.get(0).header()),
                    extra.header()));
    return blocks.stream().findFirst();
  }

  /** What has not been asked for, for a schema to judge. */
  Body rest() {
    return new Body(
        body.attributes().stream()
            .filter(attribute -> !argumentNames.contains(attribute.name()))
            .toList(),
        body.blocks().stream().filter(block -> !blockTypes.contains(block.type())).toList(),
        body.range());
  }

  /** Reports what has not been asked for. */
  void refuseRest() {
    Body rest = rest();
    for (Attribute attribute : rest.attributes()) {
      String name = attribute.name();
      String advice =
          blockTypes.contains(name)
              ? " It is a block: write it without \"=\"."
              : Suggestions.didYouMean(name, namesFor(attribute));
      diagnostics.error(
          "unknown-argument",
          "Unknown argument",
          "There is no argument \"%s\" here.%s".formatted(name, advice),
          attribute.nameRange());
    }
    for (Block block : rest.blocks()) {
      String type = DynamicBlock.typeGivenBy(block);
      String advice =
          argumentNames.contains(type)
              ? " It is an argument: write it with \"=\"."
              : adviceOn(block, type);
      diagnostics.error(
          "unknown-block",
          "Unknown block type",
          "There is no block type \"%s\" here.%s".formatted(type, advice),
          block.header());
    }
  }

  /** The block's {@code for_each}, which is a mistake beside {@code count}. */
  Optional<Expression> forEach() {
    Optional<Expression> forEach = optional("for_each");
    if (forEach.isPresent() && optional("count").isPresent()) {
      diagnostics.error(
          "count-and-for-each",
          "Both count and for_each",
          "A block repeats by count or by for_each. Remove one of them.",
          forEach.get().range());
    }
    return forEach;
  }

  private String adviceOn(Block block, String type) {
    return block.type().equals(DynamicBlock.KEYWORD)
            && (blockTypes.contains(type) || LITERAL_BLOCKS.contains(type))
        ? " A dynamic block generates only the block types of a provider's schema."
        : Suggestions.didYouMean(type, blockTypes);
  }

  /** In JSON, a misspelt block looks like an argument. */
  private List<String> namesFor(Attribute attribute) {
    List<String> names = new ArrayList<>(argumentNames);
    if (attribute.nameRange().file().isJson()) {
      names.addAll(blockTypes);
    }
    return names;
  }
}
